"""Other things that get counted in place of partitions, and arithmetic that is not exact."""

from collections.abc import Callable
from functools import cache
from math import comb, factorial

from ....spec import partition_count
from ....spec.core.wording import Sentence
from ..core.mistakes import Formula, Pattern

Count = Callable[[int, int], int]
Factors = Callable[[int, int], tuple[int, int]]  # of S(n − 1, K − 1) and of S(n − 1, K)
LARGEST = 12  # points, up to which even floating point is exact


@cache
def _by_recurrence(n: int, k: int, factors: Factors) -> int:
    if k in (0, n) or k > n:
        return int(n == k)
    alone, joined = factors(n, k)
    return alone * _by_recurrence(n - 1, k - 1, factors) + joined * _by_recurrence(n - 1, k, factors)


def _with_factors(factors: Factors) -> Count:
    return lambda n, k: _by_recurrence(n, k, factors)


def _terms(n: int, k: int) -> list[int]:
    return [comb(k, i) * i**n for i in range(k + 1)]


def _wraps(answer: int, n: int, k: int) -> bool | None:
    error = answer - partition_count(n, k)
    return abs(answer) < 2**64 and error % 2**64 == 0 if error else None


def _is_rounded(answer: int, n: int, k: int) -> bool | None:
    """A term of the sum is rounded to 53 bits, and the quotient may then be cut to a whole number."""
    error, largest = abs(answer - partition_count(n, k)), max(_terms(n, k))
    return largest > 2**53 and error <= largest // factorial(k) // 10**12 + 1 if error else None


COUNTS: list[tuple[Sentence, Count]] = [
    (
        Sentence("it does not divide by K!, so it counts clusters that have names"),
        lambda n, k: partition_count(n, k) * factorial(k),
    ),
    (Sentence("it divides by K, not by K!"), lambda n, k: partition_count(n, k) * factorial(k - 1)),
    (Sentence("it counts labelings, Kⁿ, not partitions"), lambda n, k: k**n),
    (Sentence("it takes Kⁿ/K!, which allows empty clusters"), lambda n, k: k**n // factorial(k)),
    (Sentence("it counts subsets, C(n,K), not partitions"), comb),
    (
        Sentence("it counts the partitions into at most K clusters"),
        lambda n, k: sum(partition_count(n, j) for j in range(k + 1)),
    ),
    (Sentence("its signs are (−1)^i, not (−1)^(K−i)"), lambda n, k: (-1) ** k * partition_count(n, k)),
    (Sentence("its signs do not alternate"), lambda n, k: sum(_terms(n, k)) // factorial(k)),
    (
        Sentence("its sum stops one term short, before i = K"),
        lambda n, k: (partition_count(n, k) * factorial(k) - k**n) // factorial(k),
    ),
    (Sentence("it swaps n and K"), lambda n, k: partition_count(k, n)),
    (
        Sentence("its recurrence multiplies by n − 1, not by K, and so counts cycles"),
        _with_factors(lambda n, k: (1, n - 1)),
    ),
    (Sentence("its recurrence lacks the factor K"), _with_factors(lambda n, k: (1, 1))),
    (Sentence("its recurrence has the factor K on the wrong term"), _with_factors(lambda n, k: (k, 1))),
    (
        Sentence("it counts the partitions into any number of clusters"),
        lambda n, k: sum(partition_count(n, j) for j in range(n + 1)),
    ),
]


def _on_small_inputs(count: Count) -> Callable[[int, int], int | None]:
    return lambda n, k: count(n, k) if k <= n <= LARGEST else None


MISTAKES = (
    *(Formula(said, _on_small_inputs(count)) for said, count in COUNTS),
    Pattern(
        Sentence("its counts are right but for their sign"),
        lambda answer, n, k: -answer == partition_count(n, k) if answer != partition_count(n, k) else None,
    ),
    Pattern(Sentence("its integers overflow 64 bits"), _wraps),
    Pattern(
        Sentence("it computes in floating point, which loses the last digits of large numbers"),
        _is_rounded,
    ),
)
