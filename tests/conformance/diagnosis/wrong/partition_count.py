from tests.conformance.diagnosis.sources import editing, miniature

edited = editing("stirling")
END, SIGN = "total // math.factorial(k)", "(-1) ** (k - i)"
RECURSIVE = """
from functools import cache

@cache
def partition_count(n, k):
    if k in (0, n) or k > n:
        return int(n == k)
    return {} * partition_count(n - 1, k - 1) + {} * partition_count(n - 1, k)
"""

WRONG = [
    ("does not divide by K!", edited(END, "total")),
    ("by K, not by K!", edited(END, "total // k")),
    ("counts labelings", edited(END, "k**n")),
    ("allows empty clusters", edited(END, "k**n // math.factorial(k)")),
    ("counts subsets", edited(END, "math.comb(n, k)")),
    ("at most K clusters", edited(END, f"{END} + (k > 1 and partition_count(n, k - 1))")),
    ("(−1)^i, not", edited(SIGN, "(-1) ** i")),
    ("do not alternate", edited(SIGN, "1")),
    ("one term short", edited("range(k + 1)", "range(k)")),
    ("swaps n and K", edited("total = 0", "total, n, k = 0, k, n")),
    ("counts cycles", RECURSIVE.format(1, "(n - 1)")),
    ("but for their sign", edited(SIGN, "(-1) ** (n - i)")),
    ("overflow 64 bits", miniature("count_overflows_int64")),
    ("floating point", miniature("count_float_division")),
    ("lacks the factor K", RECURSIVE.format(1, 1)),
    ("on the wrong term", RECURSIVE.format("k", 1)),
    (
        "any number of clusters",
        edited("def partition_count", "def count")
        + "def partition_count(n, k): return sum(count(n, j + 1) for j in range(n))",
    ),
]
