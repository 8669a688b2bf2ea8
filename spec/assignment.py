"""Assigning each point to a nearest center."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .core.answers import Malformed, form_clause, read_indices, requires
from .core.arrays import Booleans, Floats, Integers, first
from .core.conventions import Conventions, tolerance_for, under_some, validated
from .core.space import BLOCK, Space, read_points
from .core.tolerance import Tolerance, center_floor, precision_clause, under_tolerance
from .core.verdict import AYCARD, Clause, Verdict
from .core.wording import Point
from .fast import tuning
from .fast.candidate_centers import rival_centers
from .fast.threads import slices

WELL_FORMED = form_clause("assign", "The answer gives each point the index of a center.")
NEAREST = Clause(
    "assign.nearest-center",
    "Each point goes to a nearest center. Under a tie, any will do.",
    "affectation",
    AYCARD,
)
PRECISION = precision_clause("assign")


@requires(WELL_FORMED)
def check_assign(
    labels: Any,
    points: ArrayLike,
    centers: ArrayLike,
    metric: str = "euclidean",
    *,
    conventions: Conventions | None = None,
) -> Verdict:
    """Does each point go to a nearest center?"""
    space, declared = Space(points, metric=metric), validated(conventions)
    targets = read_points(centers, "centers", space.data.shape[1])
    indices = read_indices(labels, space.n)

    def clauses(tolerance: Tolerance) -> Iterator[Verdict]:
        yield under_some_numbering(
            indices,
            len(targets),
            declared,
            lambda own: go_to_nearest(NEAREST, space, targets, own, tolerance),
        )

    return under_tolerance(clauses, tolerance_for(declared, space), PRECISION)


def under_some_numbering(
    labels: Integers, k: int, conventions: Conventions, examine: Callable[[Integers], Verdict]
) -> Verdict:
    """Read labels as indices of k centers, from 0 or from 1."""
    bases = [conventions["first_label"]] if "first_label" in conventions else [0, 1]
    possible = [base for base in bases if base <= labels.min() and labels.max() < k + base]
    if not possible:
        x = Point(((labels < bases[0]) | (labels >= k + bases[0])).argmax())
        raise Malformed(
            "{x} has the label {label}, which is none of the {k} centers", x=x, label=labels[x], k=k
        )
    return under_some("first_label", conventions, lambda base: examine(labels - base), possible)


def nearest_centers(space: Space, centers: Floats, tolerance: Tolerance, slack: float = 0.0) -> Booleans:
    """For each point, the centers than which none is surely nearer by more than `slack`."""
    floors = space.floors(tolerance)
    center_floors = center_floor(
        tolerance.unit * space.metric.between(centers, np.zeros(1)), space.n / len(centers)
    )
    if space.metric.is_euclidean and space.n > tuning.SMALL:
        leeways = 2 * (floors + center_floors.max()) + slack
        nearest = rival_centers(space.data, centers, tolerance.relative, leeways).T
        contested = np.flatnonzero(nearest.sum(axis=1, dtype=np.int32) != 1)
    else:
        nearest, contested = np.empty((space.n, len(centers)), dtype=bool), np.arange(space.n)
    for block in slices(len(contested), BLOCK // centers.size):
        rows = contested[block]
        distances = space.metric.between(space.data[rows, None], centers)
        margins = tolerance.margin(distances, floors[rows, None] + center_floors)
        nearest[rows] = (
            distances - margins <= np.fmin.reduce(distances + margins, axis=1, keepdims=True) + slack
        )
    return nearest


def go_to_nearest(
    clause: Clause, space: Space, centers: Floats, labels: Integers, tolerance: Tolerance, slack: float = 0.0
) -> Verdict:
    if at := first(~nearest_centers(space, centers, tolerance, slack)[np.arange(space.n), labels]):
        distances = space.metric.between(space.data[at], centers)
        own, nearest = labels[at], distances.argmin()
        return clause.fails(
            "{x} goes to the center {own}, at {far}, but the center {nearest} is at {near}",
            **{"x": Point(at[0]), "own": centers[own], "far": distances[own]},
            **{"nearest": centers[nearest], "near": distances[nearest]},
            point=at[0],
        )
    return clause.holds()
