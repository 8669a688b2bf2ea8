"""Two distances from paths (Suchanek, “Distance normale” and “Distance du saut maximal”).

A path goes from x to y through other points. Its length is the sum of its steps, or else its largest step.
The distance from x to y is the length of the shortest path.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from .core.answers import form_clause, read_table, requires
from .core.arrays import Floats
from .core.conventions import Conventions, tolerance_for, validated
from .core.space import Space
from .core.tolerance import Tolerance, precision_clause, under_tolerance
from .core.verdict import Clause, Verdict, suchanek
from .distance import same_table
from .fast.prim import prim_order
from .tree import largest_between

WELL_FORMED = form_clause("shortest_paths", "The answer is an n×n table of finite numbers.")
LEAST_SUM = Clause(
    "shortest_paths.least-sum",
    "Each entry is the least sum of steps over the paths from x to y. A step of 0 is a step.",
    "distance normale",
    suchanek("Distance normale"),
)
PRECISION = precision_clause("shortest_paths")


def least_sums(table: Floats) -> Floats:
    """Allow one more stopover z at a time. This is Floyd and Warshall's algorithm."""
    for z in range(len(table)):
        table = np.minimum(table, table[:, z, None] + table[z])
    return table


def least_largest_steps(table: Floats) -> Floats:
    """The same with `maximum` for `+`. Faster: the longest edge that Prim takes between x and y."""
    return largest_between(*prim_order(table))


@requires(WELL_FORMED)
def check_shortest_paths(
    table: ArrayLike, dissimilarity: ArrayLike, *, conventions: Conventions | None = None
) -> Verdict:
    """Is this the table of least sums of steps?"""
    space = Space(dissimilarity=dissimilarity)
    got, required = read_table(table, space.n), least_sums(space.table)

    def clauses(tolerance: Tolerance) -> Iterator[Verdict]:
        yield same_table(LEAST_SUM, got, required, tolerance)

    return under_tolerance(clauses, tolerance_for(validated(conventions), space, got), PRECISION)
