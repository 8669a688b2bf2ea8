"""Ultrametrics, and the greatest one below a dissimilarity (Suchanek, “Ultramétrique sous dominante”).

In an ultrametric, the two longest sides of every triangle are equal. The greatest one below d is the
subdominant: `paths.least_largest_steps`. It is the dendrogram of single linkage.
"""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import ArrayLike

from .core.answers import form_clause, read_table, requires
from .core.arrays import Floats, first
from .core.conventions import Conventions, tolerance_for, validated
from .core.metric import MetricLike
from .core.space import Space
from .core.tolerance import Tolerance, precision_clause, under_tolerance
from .core.tree_margins import largest_step_floors
from .core.verdict import Clause, Verdict, suchanek
from .core.wording import Point
from .distance import SQUARE, dissimilarity_axioms, same_table, separation
from .errata import E8
from .fast.isosceles import broken_isosceles
from .paths import least_largest_steps

INEQUALITY = Clause(
    "ultrametric.inequality",
    "d(x,y) ≤ max(d(x,z), d(z,y)).",
    "ultramétrique",
    suchanek("Classification hiérarchique"),
)

WELL_FORMED = form_clause("subdominant", "The answer is an n×n table of finite numbers.")
BELOW = Clause(
    "subdominant.below",
    "u(x,y) ≤ d(x,y).",
    "ultramétrique sous-dominante",
    suchanek("Ultramétrique sous dominante"),
    erratum=E8,
)
GREATEST = Clause(
    "subdominant.greatest",
    "u is the greatest ultrametric below d: u(x,y) is the least largest step over the paths from x to y.",
    "ultramétrique sous-dominante, distance du saut maximal",
    suchanek("Ultramétrique sous dominante"),
)
PRECISION = precision_clause("subdominant")


@requires(SQUARE)
def check_ultrametric(
    table: ArrayLike,
    points: ArrayLike | None = None,
    *,
    separated: bool = True,
    conventions: Conventions | None = None,
) -> Verdict:
    """Is this table an ultrametric? Given the points, a 0 between equal ones is excused.

    Subdominant and cophenetic tables may hold any 0: check them with `separated=False`.

    >>> check_ultrametric([[0, 1, 2], [1, 0, 1], [2, 1, 0]])
    ultrametric.inequality fails: d(0,2) = 2 is above both d(0,1) = 1 and d(1,2) = 1
    """
    square = read_table(table)
    tolerance = tolerance_for(validated(conventions), None, square)
    axioms = Verdict.of(dissimilarity_axioms(square, tolerance))
    if separated:
        axioms = Verdict.of([axioms, separation(square, points)])
    return Verdict.of([axioms, inequality(square, tolerance)]) if axioms else axioms


def inequality(
    table: Floats, tolerance: Tolerance, floor: float = 0.0, clause: Clause = INEQUALITY
) -> Verdict:
    """`broken_isosceles` seeks x, y and z with d(x,y) > max(d(x,z), d(z,y))."""
    if at := broken_isosceles(table, tolerance, floor):
        (x, y), z = sorted(at[:2]), at[2]
        return clause.fails(
            "d({a},{b}) = {ab} is above both d({a},{z}) = {az} and d({z},{b}) = {zb}",
            wrong=(x, y),
            z=Point(z),
            ab=table[x, y],
            az=table[x, z],
            zb=table[z, y],
        )
    return clause.holds()


def upper_envelope(ultrametrics: Sequence[ArrayLike]) -> Floats:
    """The entrywise maximum of ultrametrics, which is one too: so a greatest one below d exists."""
    return np.max(np.asarray(ultrametrics, dtype=float), axis=0)


@requires(WELL_FORMED)
def check_subdominant(
    table: ArrayLike,
    points: ArrayLike | None = None,
    dissimilarity: ArrayLike | None = None,
    metric: MetricLike = "euclidean",
    *,
    conventions: Conventions | None = None,
) -> Verdict:
    """Is this the greatest ultrametric below the dissimilarity?"""
    space = Space(points, dissimilarity, metric)
    got, required = read_table(table, space.n), least_largest_steps(space.table)

    def clauses(tolerance: Tolerance) -> Iterator[Verdict]:
        floors = largest_step_floors(space, required, tolerance)
        yield same_table(GREATEST, got, required, tolerance, floors)
        if at := first(tolerance.exceeds(got, space.table, floors)):
            yield BELOW.fails(
                "u({a},{b}) = {u} is above d({a},{b}) = {d}", wrong=at, u=got[at], d=space.table[at]
            )
        else:
            yield BELOW.holds()
        yield inequality(got, tolerance, 2 * (floors.max() + tolerance.margin(required.max())))

    return under_tolerance(clauses, tolerance_for(validated(conventions), space, got), PRECISION)
