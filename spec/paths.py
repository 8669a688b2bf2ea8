"""Two distances from paths: the least sum of steps, and the least largest step."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from .core.answers import form_clause, read_numbers, requires
from .core.arrays import Floats, Integers
from .core.conventions import Conventions, tolerance_for, validated
from .core.space import Space
from .core.tolerance import Tolerance, precision_clause, under_tolerance
from .core.verdict import Clause, Verdict
from .distance import same_table
from .tree import largest_between

WELL_FORMED = form_clause("shortest_paths", "The answer is an n×n table of finite numbers.")
LEAST_SUM = Clause(
    "shortest_paths.least-sum",
    "Each entry is the least sum of steps over the paths from x to y. A step of 0 is a step.",
    "distance normale",
)
PRECISION = precision_clause("shortest_paths")


def least_sums(table: Floats) -> Floats:
    """Allow one more stopover at a time."""
    for z in range(len(table)):
        table = np.minimum(table, table[:, z, None] + table[z])
    return table


def least_largest_steps(table: Floats) -> Floats:
    """The subdominant, in O(n²): the longest edge that Prim's algorithm takes between x and y."""
    return largest_between(*prim_order(table))


def prim_order(table: Floats) -> tuple[Integers, Floats]:
    """The objects in the order in which Prim's tree reaches them, and the edges by which it does."""
    n = len(table)
    order, lengths = np.zeros(n, dtype=np.intp), np.empty(n - 1)
    gap, reached = np.full(n, np.inf), np.zeros(n)
    for step in range(1, n):
        reached[order[step - 1]] = np.inf
        np.maximum(np.minimum(gap, table[order[step - 1]], out=gap), reached, out=gap)
        order[step] = gap.argmin()
        lengths[step - 1] = gap[order[step]]
    return order, lengths


@requires(WELL_FORMED)
def check_shortest_paths(
    table: ArrayLike, dissimilarity: ArrayLike, *, conventions: Conventions | None = None
) -> Verdict:
    """Is this the table of least sums of steps?"""
    space = Space(dissimilarity=dissimilarity)
    got, required = read_numbers(table, space.n, space.n), least_sums(space.table)

    def clauses(tolerance: Tolerance) -> Iterator[Verdict]:
        yield same_table(LEAST_SUM, got, required, tolerance)

    return under_tolerance(clauses, tolerance_for(validated(conventions), space, got), PRECISION)
