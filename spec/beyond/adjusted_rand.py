"""The adjusted Rand index: how well two partitions agree, beyond what chance would give."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import Any

import numpy as np

from ..core.answers import form_clause, given, read_numbers, read_partition, read_parts, requires
from ..core.conventions import Conventions, tolerance_for, validated
from ..core.tolerance import Tolerance, precision_clause, under_tolerance
from ..core.verdict import Clause, Verdict

SOURCE = "L. Hubert and P. Arabie, Comparing partitions (1985)"


def pairs_together(labels: Iterable[Any]) -> int:
    """How many pairs of points have the same label."""
    return sum(math.comb(size, 2) for size in Counter(labels).values())


def agreement(first: list[int], second: list[int]) -> tuple[int, Fraction, Fraction]:
    """The pairs that are together in both partitions: their number, that due to chance, and the most."""
    in_first, in_second = pairs_together(first), pairs_together(second)
    by_chance = Fraction(in_first * in_second, max(1, math.comb(len(first), 2)))
    return pairs_together(zip(first, second, strict=True)), by_chance, Fraction(in_first + in_second, 2)


WELL_FORMED = form_clause("adjusted_rand", "The answer is one finite number.")
VALUE = Clause(
    "adjusted_rand.value",
    "The index is (together − expected) / (most − expected). Here together counts the pairs of points that "
    "share a cluster in both partitions. With A and B such pairs in each one, expected is A·B / C(n, 2) and "
    "most is (A + B) / 2. Where this gives 0/0, the partitions are equal, and 1 is accepted.",
    "indice de Rand ajusté",
    SOURCE,
)
PRECISION = precision_clause("adjusted_rand")


@requires(WELL_FORMED)
def check_adjusted_rand(value: Any, labelings: Any, *, conventions: Conventions | None = None) -> Verdict:
    """Is this the adjusted Rand index of two lists of labels?

    >>> check_adjusted_rand(-0.5, labelings=[[0, 0, 1, 1], [0, 1, 0, 1]])
    holds
    """
    first, second = given("labelings", read_parts, labelings, "(labels, labels)", 2)
    first = given("labelings[0]", read_partition, first, None)
    second = given("labelings[1]", read_partition, second, len(first))
    together, expected, most = agreement(first.tolist(), second.tolist())
    declared = validated(conventions)
    if most == expected:
        if read_numbers(value, free=True) == 1:
            return VALUE.holds()
        return VALUE.is_undecided("the formula gives 0/0 on these partitions. Most programs return 1")
    got, required = read_numbers(value).item(), float((together - expected) / (most - expected))

    def clauses(tolerance: Tolerance) -> Iterator[Verdict]:
        # Both subtractions may cancel digits of the count of all the pairs.
        floor = 4 * tolerance.unit * math.comb(len(first), 2) / float(most - expected)
        if not tolerance.differ(got, required, floor):
            yield VALUE.holds()
            return
        yield VALUE.fails(
            "with together = {together}, expected = {expected} and most = {most}, the index should be "
            "{required}, not {got}",
            together=together,
            expected=float(expected),
            most=float(most),
            required=required,
            got=got,
        )

    return under_tolerance(clauses, tolerance_for(declared, None, np.array([got])), PRECISION)
