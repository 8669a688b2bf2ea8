"""Dissimilarities and distances (Suchanek, “Distance”; Aycard and Gaussier, slide 11).

A dissimilarity is never negative, is 0 from a point to itself, and is the same both ways. A distance is
also never 0 between different points, and no way through a third point is shorter.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .core.answers import form_clause, read_table, requires
from .core.arrays import Floats, first
from .core.conventions import Conventions, tolerance_for, validated
from .core.errors import InputError
from .core.metric import MetricLike
from .core.space import Space, first_asymmetry
from .core.tolerance import Tolerance, precision_clause, read_rounding, under_tolerance
from .core.verdict import Clause, Verdict, aycard, suchanek
from .core.wording import Point
from .fast.triangles import broken_triangle

SQUARE = form_clause("dissimilarity", "The table is square, and holds finite numbers.")
NON_NEGATIVE = Clause(
    "dissimilarity.non-negative", "d(x,y) ≥ 0.", "dissimilarité", suchanek("Classification automatique")
)
ZERO_DIAGONAL = Clause(
    "dissimilarity.zero-diagonal", "d(x,x) = 0.", "dissimilarité", suchanek("Classification automatique")
)
SYMMETRY = Clause("dissimilarity.symmetry", "d(x,y) = d(y,x).", "symétrie", suchanek("Distance"))
SEPARATION = Clause("distance.separation", "d(x,y) = 0 only if x = y.", "séparation", suchanek("Distance"))
TRIANGLE = Clause(
    "distance.triangle", "d(x,y) ≤ d(x,z) + d(z,y).", "inégalité triangulaire", suchanek("Distance")
)

WELL_FORMED = form_clause("distances", "The answer is an n×n table of finite numbers.")
VALUE = Clause(
    "distances.value",
    "Each entry is given by the metric's formula: √Σ(xᵢ − yᵢ)² for the Euclidean distance, and Σ|xᵢ − yᵢ| "
    "for the Manhattan distance.",
    "distance euclidienne, distance de Manhattan",
    aycard(11),
)
PRECISION = precision_clause("distances")


@requires(SQUARE)
def check_dissimilarity(table: ArrayLike, *, conventions: Conventions | None = None) -> Verdict:
    """Is this table non-negative and symmetric, with a zero diagonal?"""
    square = read_table(table)
    return Verdict.of(dissimilarity_axioms(square, tolerance_for(validated(conventions), None, square)))


@requires(SQUARE)
def check_distance(
    table: ArrayLike,
    points: ArrayLike | None = None,
    *,
    rounding: float = 0.0,
    conventions: Conventions | None = None,
) -> Verdict:
    """Is this table a distance? Given the points, a 0 between equal ones is excused.

    `rounding` is how far printing may have moved an entry: 0.005 for two decimals.

    >>> check_distance([[0, 1, 5], [1, 0, 1], [5, 1, 0]])
    distance.triangle fails: d(0,2) = 5, but the way through 1 is only 1 + 1
    """
    square = read_table(table)
    tolerance = tolerance_for(validated(conventions), None, square)
    axioms = Verdict.of([*dissimilarity_axioms(square, tolerance), separation(square, points)])
    if not axioms:
        return axioms
    return Verdict.of([axioms, triangle(square, tolerance, 3 * read_rounding(rounding))])


@requires(WELL_FORMED)
def check_distances(
    table: ArrayLike,
    points: ArrayLike,
    metric: MetricLike = "euclidean",
    *,
    conventions: Conventions | None = None,
) -> Verdict:
    """Is this the table of distances between these points?"""
    space = Space(points, metric=metric)
    square = read_table(table, space.n)

    def clauses(tolerance: Tolerance) -> Iterator[Verdict]:
        floors = space.pair_floors(tolerance)
        yield (values := same_table(VALUE, square, space.table, tolerance, floors))
        # The axioms follow from the values; where those are wrong, they say how.
        floor = 3 * (floors.max() + tolerance.margin(space.table.max()))
        yield from dissimilarity_axioms(square, tolerance, floor)
        if space.metric.is_distance:
            yield separation(square + (space.table <= 2 * floors), space.data)
            yield TRIANGLE.holds() if values else triangle(square, tolerance, floor)  # which takes n³ steps

    return under_tolerance(clauses, tolerance_for(validated(conventions), space, square), PRECISION)


def dissimilarity_axioms(table: Floats, tolerance: Tolerance, floor: float = 0.0) -> Iterator[Verdict]:
    yield _non_negative(table, floor)
    yield _zero_diagonal(table, floor + tolerance.unit * table[0].max())  # 1 − cos leaves a last bit there
    yield _symmetry(table, tolerance, floor)


def _non_negative(table: Floats, floor: float) -> Verdict:
    if table.min() < -floor and (at := first(table < -floor)):
        return NON_NEGATIVE.fails("d({a},{b}) = {ab}, which is negative", wrong=at, ab=table[at])
    return NON_NEGATIVE.holds()


def _zero_diagonal(table: Floats, floor: float) -> Verdict:
    if at := first(np.abs(table.diagonal()) > floor):
        x = at[0]
        return ZERO_DIAGONAL.fails("d({a},{b}) = {ab}, but it should be 0", wrong=(x, x), ab=table[x, x])
    return ZERO_DIAGONAL.holds()


def _symmetry(table: Floats, tolerance: Tolerance, floor: float) -> Verdict:
    if at := first_asymmetry(table, tolerance, floor):
        x, y = at
        return SYMMETRY.fails(
            "d({a},{b}) = {ab}, but d({b},{a}) = {ba}", wrong=(x, y), ab=table[x, y], ba=table[y, x]
        )
    return SYMMETRY.holds()


def separation(table: Floats, points: ArrayLike | None) -> Verdict:
    identity = np.arange(len(table))
    if points is not None:
        identity = np.unique(Space(points).data, axis=0, return_inverse=True)[1].ravel()
        if len(identity) != len(table):
            raise InputError(f"there are {len(identity)} points for a table of {len(table)}")
    zeros = table == 0
    if zeros.sum() > zeros.diagonal().sum() and (at := first(zeros & (identity[:, None] != identity))):
        return SEPARATION.fails("d({a},{b}) = 0, but {a} and {b} are different points", wrong=at)
    return SEPARATION.holds()


def triangle(table: Floats, tolerance: Tolerance, floor: float) -> Verdict:
    """`broken_triangle` seeks x, y and z with d(x,y) > d(x,z) + d(z,y)."""
    if at := broken_triangle(table, tolerance, floor):
        x, y, z = at
        return TRIANGLE.fails(
            "d({a},{b}) = {ab}, but the way through {z} is only {az} + {zb}",
            wrong=(x, y),
            z=Point(z),
            ab=table[x, y],
            az=table[x, z],
            zb=table[z, y],
        )
    return TRIANGLE.holds()


def same_table(
    clause: Clause, got: Floats, required: Floats, tolerance: Tolerance, floor: Any = 0.0
) -> Verdict:
    if at := first(tolerance.differ(got, required, floor)):
        return clause.fails(
            "the entry for {a} and {b} is {got}, but it should be {required}",
            wrong=at,
            got=got[at],
            required=required[at],
        )
    return clause.holds()
