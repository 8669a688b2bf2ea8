"""How many partitions, merges, splits and grid points there are, in exact integers.

See Suchanek, “C(n,k)”, “Algorithme divisif” and “Classification non-hiérarchique”.
"""

import math
import numbers
import reprlib
from collections.abc import Iterable
from decimal import Decimal
from typing import Any

from .core.answers import Malformed, form_clause, requires
from .core.errors import InputError
from .core.verdict import Clause, Verdict, suchanek
from .errata import E8

WELL_FORMED = form_clause("partition_count", "The answer is a whole number.")
STIRLING = Clause(
    "partition_count.stirling",
    "n points have S(n,K) = 1/K! · Σ (−1)^(K−i) C(K,i) iⁿ partitions into K non-empty clusters.",
    "nombre de partitions",
    suchanek("Classification non-hiérarchique"),
    erratum=E8,
)
BINOMIAL = Clause(
    "count.binomial",
    "C(n,0) = 1, C(0,k) = 0 for k > 0, and C(n,k) = C(n−1,k) + C(n−1,k−1): so C(n,k) = n!/(k!(n−k)!).",
    "coefficient binomial",
    suchanek("C(n,k)"),
    erratum=E8,
)


def partition_count(n: int, k: int) -> int:
    """Count the partitions of n points into k non-empty clusters.

    >>> partition_count(10, 3)
    9330
    """
    if not all(isinstance(value, numbers.Integral) and value >= 0 for value in (n, k)):
        raise InputError(f"n and k must be whole numbers from 0 up, not {n!r} and {k!r}")
    n, k = int(n), int(k)
    if k > n:
        return 0
    return sum((-1) ** (k - i) * math.comb(k, i) * i**n for i in range(k + 1)) // math.factorial(k)


@requires(WELL_FORMED)
def check_partition_count(count: Any, n: int, k: int) -> Verdict:
    required = partition_count(n, k)
    if isinstance(count, bool) or not isinstance(count, numbers.Real) or count % 1 != 0:
        raise Malformed("{answer} is not a whole number", answer=reprlib.repr(count))
    got = int(math.floor(count))
    if got == required:
        return STIRLING.holds()
    # Decimal prints integers of any length.
    return STIRLING.fails(
        "S({n},{k}) is given as {got}, but it should be {required}",
        n=n,
        k=k,
        required=Decimal(required),
        got=Decimal(got),
    )


def check_binomial(binomial: Any, up_to: int = 12) -> Verdict:
    """Hold a function C(n, k) to Pascal's rule, from which the course's other identities follow."""
    for n in range(up_to + 1):
        for k in range(up_to + 2):
            required = int(k == 0) if 0 in (n, k) else binomial(n - 1, k) + binomial(n - 1, k - 1)
            if (got := binomial(n, k)) != required:
                return BINOMIAL.fails(
                    "C({n},{k}) is given as {got}, but it should be {required}",
                    n=n,
                    k=k,
                    required=required,
                    got=got,
                )
    return BINOMIAL.holds()


def stirling_approximation(n: int) -> float:
    """n! is close to (n/e)ⁿ·√(2πn)."""
    return (n / math.e) ** n * math.sqrt(2 * math.pi * n)


def merge_choices(clusters: int) -> int:
    """An agglomerative step chooses a pair of clusters."""
    return math.comb(clusters, 2)


def split_choices(sizes: Iterable[int]) -> int:
    """A divisive step chooses a cluster, and a way to cut it in two."""
    return sum(2 ** (size - 1) - 1 for size in sizes)


def grid_searches(k: int, best_mark: int = 20) -> int:
    """Trying every whole mark for each of k centers."""
    return (best_mark + 1) ** k
