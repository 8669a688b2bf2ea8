"""Centers of gravity, and the inertia within and between classes."""

import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .core.answers import (
    form_clause,
    given,
    read_centers,
    read_indices,
    read_numbers,
    read_partition,
    requires,
)
from .core.arrays import Floats, Integers, first, norms
from .core.conventions import Conventions, tolerance_for, under_some, validated
from .core.space import BLOCK, InputError, Space
from .core.tolerance import FLOAT64, Tolerance, center_floor, precision_clause, under_tolerance
from .core.verdict import Clause, Verdict
from .core.wording import Group
from .errata import E1, E2, E3, E9
from .fast.threads import in_threads, slices

CENTROIDS_WELL_FORMED = form_clause(
    "centroids", "The answer has one row of finite coordinates for each class."
)
MEAN = Clause(
    "centroids.mean",
    "Row j is the weighted mean of class j: g(C) = Σ P(x)·x / P(C).",
    "centre de gravité",
    erratum=E1,
)
CENTROIDS_PRECISION = precision_clause("centroids")

WELL_FORMED = form_clause("inertia", "The answer is three finite numbers: within, between and total.")
WITHIN = Clause(
    "inertia.within", "within = Σ I(C), where I(C) = Σ P(x)·‖x − g(C)‖².", "inertie intraclasse", erratum=E3
)
BETWEEN = Clause("inertia.between", "between = Σ P(C)·‖g(C) − g(E)‖².", "inertie interclasse", erratum=E2)
TOTAL = Clause("inertia.total", "total = I(E), the inertia of the whole set.", "inertie totale")
IDENTITY = Clause("inertia.identity", "total = within + between.", "théorème de Huygens", erratum=E9)
PRECISION = precision_clause("inertia")


class Inertia(NamedTuple):
    within: float
    between: float
    total: float


def means(points: Floats, labels: Integers, weights: Floats, k: int) -> Floats:
    """g(C) for the classes 0..k−1, summed from one member so that few digits are lost."""
    members = np.zeros(k, dtype=np.intp)
    members[labels] = np.arange(len(labels))
    masses = np.bincount(labels, weights, k)[:, None]
    anchors = np.where(masses > 0, points[members], 0.0)

    def sums(block: slice) -> Floats:
        offsets = points[block] - anchors.take(labels[block], axis=0)
        columns = [np.bincount(labels[block], weights[block] * column, k) for column in offsets.T]
        return np.array(columns, dtype=float).T

    blocks = slices(len(labels), max(k, BLOCK // 2 // points.shape[1]))
    return anchors + sum(in_threads(sums, blocks)) / np.where(masses > 0, masses, 1)


def gaps_to_centers(points: Floats, centers: Floats, labels: Integers) -> Floats:
    """The distance from each point to the center of its class."""

    def gaps(block: slice) -> Floats:
        return norms(points[block] - centers.take(labels[block], axis=0))

    return np.concatenate(list(in_threads(gaps, slices(len(labels), BLOCK // 2 // points.shape[1]))))


def inertia_of(space: Space, labels: Integers) -> Inertia:
    """The three inertias, each by its own definition."""
    points, weights, k = space.data - space.data[0], space.weights, int(labels.max()) + 1
    centers = means(points, labels, weights, k)
    return Inertia(
        within=float(weights @ gaps_to_centers(points, centers, labels) ** 2),
        between=float(np.bincount(labels, weights) @ norms(centers - weights @ points) ** 2),
        total=total_inertia(space),
    )


def total_inertia(space: Space) -> float:
    """I(E), about the center of gravity of all the points."""
    points = space.data - space.data[0]
    points -= space.weights @ points
    return float(space.weights @ norms(points) ** 2)


def inertia_table(
    points: ArrayLike, partitions: Sequence[Any], weights: ArrayLike | None = None
) -> dict[int, Inertia]:
    """The slides' table for choosing K: the inertias of the best partition given at each K."""
    space = Space(points, weights=weights)
    labelings = [given("labels", read_partition, labels, space.n) for labels in partitions]
    rows = [(int(labels.max()) + 1, inertia_of(space, labels)) for labels in labelings]
    return {k: min(row for size, row in rows if size == k) for k in sorted(dict(rows))}


def inertia_floor(space: Space, tolerance: Tolerance, total: float, drift: float = 0.0) -> float:
    """The rounding of an inertia: from centers off by a floor, and from subtracting it from the total."""
    error = center_floor(space.floors(tolerance).max(), space.n) + drift
    return (2 * math.sqrt(total) + error) * error + 16 * center_floor(tolerance.unit, space.n) * total


def centers_are_means(
    clause: Clause, centers: Floats, labels: Integers, space: Space, tolerance: Tolerance, drift: float = 0.0
) -> Verdict:
    """The center of every class that has a point is its mean, give or take `drift`."""
    k, sizes = len(centers), np.bincount(labels, minlength=len(centers))
    required = means(space.data, labels, space.weights, k)
    floors, radii = np.zeros(k), np.zeros(k)
    np.maximum.at(floors, labels, space.floors(tolerance))
    excess = np.where(sizes > 0, norms(centers - required), 0) - center_floor(floors, sizes) - drift
    if (excess > 0).any():  # most answers need no more than the floor
        np.maximum.at(radii, labels, gaps_to_centers(space.data, required, labels))
    if at := first(excess > tolerance.margin(radii)):
        return clause.fails(
            "the class {a} has its center at {got}, but its mean is {required}",
            **{"a": Group(np.flatnonzero(labels == at[0])), "got": centers[at], "required": required[at]},
        )
    return clause.holds()


@requires(CENTROIDS_WELL_FORMED)
def check_centroids(
    centers: Any,
    points: ArrayLike,
    labels: ArrayLike,
    weights: ArrayLike | None = None,
    *,
    conventions: Conventions | None = None,
) -> Verdict:
    """Is row j the weighted mean of class j?"""
    space = Space(points, weights=weights)
    classes = given("labels", read_indices, labels, space.n)
    k = len(np.unique(classes))
    if (classes.min(), classes.max()) != (0, k - 1):
        raise InputError("labels must be 0..k−1, all used")
    got = read_centers(centers, k, space.data.shape[1])
    return under_tolerance(
        lambda tolerance: [centers_are_means(MEAN, got, classes, space, tolerance)],
        tolerance_for(validated(conventions), space, got),
        CENTROIDS_PRECISION,
    )


@requires(WELL_FORMED)
def check_inertia(
    inertia: Any,
    points: ArrayLike,
    labels: Any,
    weights: ArrayLike | None = None,
    *,
    conventions: Conventions | None = None,
) -> Verdict:
    """Are these the within, between and total inertia, all as means or all as sums?"""
    space, declared = Space(points, weights=weights), validated(conventions)
    required = inertia_of(space, given("labels", read_partition, labels, space.n))
    got = read_numbers(inertia, 3)

    def clauses(tolerance: Tolerance) -> Iterator[Verdict]:
        floor = inertia_floor(space, tolerance, required.total)

        def values(convention: str) -> Verdict:
            factor = inertia_factor(convention, space)
            return Verdict.of(
                same_inertia(clause, value, factor * truth, tolerance, factor * floor)
                for clause, value, truth in zip((WITHIN, BETWEEN, TOTAL), got, required, strict=True)
            )

        yield under_some("inertia", declared, values)
        yield _identity(Inertia(*got), tolerance, 3 * space.n * tolerance.margin(required.total, floor))

    return under_tolerance(clauses, tolerance_for(declared, space, got), PRECISION)


def check_inertia_identity(
    points: ArrayLike, labels: Any, weights: ArrayLike | None = None, *, inertia: Any = None
) -> Verdict:
    """Is total = within + between, for the definitions' values or for the three given as `inertia`?

    >>> check_inertia_identity([0, 2, 6, 12], [0, 0, 1, 1], inertia=(5, 4, 21))
    inertia.identity fails: within 5 + between 4 is 9, but the total is 21
    """
    space = Space(points, weights=weights)
    required = inertia_of(space, given("labels", read_partition, labels, space.n))
    values = required if inertia is None else Inertia(*given("inertia", read_numbers, inertia, 3))
    return _identity(values, FLOAT64, space.n * inertia_floor(space, FLOAT64, required.total))


def inertia_factor(convention: str, space: Space) -> int:
    return space.n if convention == "sum" else 1


def same_inertia(clause: Clause, got: float, required: float, tolerance: Tolerance, floor: float) -> Verdict:
    if tolerance.differ(got, required, floor):
        return clause.fails("this inertia is {required}, not {got}", required=required, got=got)
    return clause.holds()


def _identity(inertia: Inertia, tolerance: Tolerance, floor: float) -> Verdict:
    parts = inertia.within + inertia.between
    if tolerance.differ(parts, inertia.total, floor):
        return IDENTITY.fails(
            "within {within} + between {between} is {parts}, but the total is {total}",
            parts=parts,
            **inertia._asdict(),
        )
    return IDENTITY.holds()
