"""Dissimilarities, the distance axioms, and the Euclidean and Manhattan distances."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .core.answers import Malformed, form_clause, is_flat, read_numbers, requires
from .core.arrays import Floats, first
from .core.conventions import Conventions, tolerance_for, validated
from .core.metric import MetricLike
from .core.space import InputError, Space, condensed_side, first_asymmetry
from .core.tolerance import Tolerance, precision_clause, read_rounding, under_tolerance
from .core.verdict import AYCARD, Clause, Verdict
from .core.wording import Point
from .fast.memory import require_tables
from .fast.triangles import broken_triangle

SQUARE = form_clause("dissimilarity", "The table is square, and holds finite numbers.")
NON_NEGATIVE = Clause("dissimilarity.non-negative", "d(x,y) ≥ 0.", "dissimilarité")
ZERO_DIAGONAL = Clause("dissimilarity.zero-diagonal", "d(x,x) = 0.", "dissimilarité")
SYMMETRY = Clause("dissimilarity.symmetry", "d(x,y) = d(y,x).", "symétrie")
SEPARATION = Clause("distance.separation", "d(x,y) = 0 only if x = y.", "séparation")
TRIANGLE = Clause("distance.triangle", "d(x,y) ≤ d(x,z) + d(z,y).", "inégalité triangulaire")

WELL_FORMED = form_clause("distances", "The answer is an n×n table of finite numbers.")
VALUE = Clause(
    "distances.value",
    "The Euclidean distance is √Σ(xᵢ − yᵢ)², and the Manhattan distance is Σ|xᵢ − yᵢ|.",
    "distance euclidienne, distance de Manhattan",
    AYCARD,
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
    return (
        Verdict.of([axioms, triangle(square, tolerance, 3 * read_rounding(rounding))]) if axioms else axioms
    )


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
    square = read_numbers(table, space.n, space.n)

    def clauses(tolerance: Tolerance) -> Iterator[Verdict]:
        floors = space.pair_floors(tolerance)
        yield same_table(VALUE, square, space.table, tolerance, floors)
        # The axioms follow from the values; where those are wrong, they say how.
        floor = 3 * (floors.max() + tolerance.margin(space.table.max()))
        yield from dissimilarity_axioms(square, tolerance, floor)
        if space.metric.is_distance:
            yield separation(square + (space.table <= 2 * floors), space.data)
            yield triangle(square, tolerance, floor)

    return under_tolerance(clauses, tolerance_for(validated(conventions), space, square), PRECISION)


def dissimilarity_axioms(table: Floats, tolerance: Tolerance, floor: float = 0.0) -> Iterator[Verdict]:
    negative = first(table < -floor) if table.min() < -floor else None
    yield _entry(NON_NEGATIVE, table, negative) if negative else NON_NEGATIVE.holds()

    # Formulas such as 1 − cos leave a last bit on the diagonal.
    off = first(np.abs(table.diagonal()) > floor + tolerance.unit * table[0].max())
    yield _entry(ZERO_DIAGONAL, table, off + off) if off else ZERO_DIAGONAL.holds()

    if at := first_asymmetry(table, tolerance, floor):
        x, y = map(Point, at)
        yield SYMMETRY.fails(
            "d({x},{y}) = {xy}, but d({y},{x}) = {yx}", x=x, y=y, wrong=(x, y), xy=table[x, y], yx=table[y, x]
        )
    else:
        yield SYMMETRY.holds()


def separation(table: Floats, points: ArrayLike | None) -> Verdict:
    identity = np.arange(len(table))
    if points is not None:
        identity = np.unique(Space(points).data, axis=0, return_inverse=True)[1].ravel()
        if len(identity) != len(table):
            raise InputError(f"there are {len(identity)} points for a table of {len(table)}")
    zeros = table == 0
    if zeros.sum() > zeros.diagonal().sum() and (at := first(zeros & (identity[:, None] != identity))):
        x, y = map(Point, at)
        return SEPARATION.fails(
            "d({x},{y}) = 0, but {x} and {y} are different objects", x=x, y=y, wrong=(x, y)
        )
    return SEPARATION.holds()


def triangle(table: Floats, tolerance: Tolerance, floor: float) -> Verdict:
    if at := broken_triangle(table, tolerance, floor):
        x, y, z = map(Point, at)
        return TRIANGLE.fails(
            "d({x},{y}) = {xy}, but the way through {z} is only {xz} + {zy}",
            **{
                "x": x,
                "y": y,
                "wrong": (x, y),
                "z": z,
                "xy": table[x, y],
                "xz": table[x, z],
                "zy": table[z, y],
            },
        )
    return TRIANGLE.holds()


def same_table(
    clause: Clause, got: Floats, required: Floats, tolerance: Tolerance, floor: Any = 0.0
) -> Verdict:
    if at := first(tolerance.differ(got, required, floor)):
        x, y = map(Point, at)
        return clause.fails(
            "the entry for {x} and {y} is {got}, but must be {required}",
            x=x,
            y=y,
            wrong=(x, y),
            got=got[at],
            required=required[at],
        )
    return clause.holds()


def read_table(table: ArrayLike) -> Floats:
    """A square table, or a condensed one as SciPy's `pdist` gives."""
    try:
        square = read_numbers(table, None, None)
    except Malformed:
        if not is_flat(table):
            raise
        square = _expanded(read_numbers(table, None))
    if not square.size or len(square) != len(square.T):
        raise Malformed(
            "the shape is {got}, not {required}", got="×".join(map(str, square.shape)), required="n×n"
        )
    return square


def _expanded(condensed: Floats) -> Floats:
    if (n := condensed_side(len(condensed))) is None:
        raise Malformed("the shape is {got}, not {required}", got=len(condensed), required="n×n")
    require_tables(n, 2)
    square = np.zeros((n, n))
    square[~np.tri(n, dtype=bool)] = square.T[~np.tri(n, dtype=bool)] = condensed
    return square


def _entry(clause: Clause, table: Floats, at: tuple[int, ...]) -> Verdict:
    return clause.fails("d({x},{y}) = {xy}", x=Point(at[0]), y=Point(at[1]), wrong=at, xy=table[at])
