"""Assigning each point to a nearest center (Aycard and Gaussier, slides 13 and 19)."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .core.answers import Malformed, form_clause, read_assigned, requires
from .core.arrays import Floats, Integers, first
from .core.conventions import Conventions, tolerance_for, under_some, validated
from .core.metric import MetricLike
from .core.space import Space, read_points
from .core.tolerance import Tolerance, precision_clause, under_tolerance
from .core.verdict import Clause, Verdict, aycard
from .fast.candidate_centers import nearest_centers

WELL_FORMED = form_clause("assign", "The answer gives each point the index of a center.")
NEAREST = Clause(
    "assign.nearest-center",
    "Each point is assigned to a nearest center. Under a tie, any of them will do.",
    "affectation",
    aycard(19),
)
PRECISION = precision_clause("assign")


def assigned_to_nearest(
    clause: Clause,
    space: Space,
    centers: Floats,
    labels: Integers,
    tolerance: Tolerance,
    slack: float = 0.0,
    size: float = 1,
) -> Verdict:
    """No center is nearer to a point than its own, or not by more than `slack`."""
    is_nearest = nearest_centers(space, centers, tolerance, slack, size)  # a row for each point
    if at := first(~is_nearest[np.arange(space.n), labels]):
        point = at[0]
        distances = space.metric.between(space.data[point], centers)
        return clause.fails(
            "point {point} is assigned to the center at {own}, at distance {length}, "
            "but the center at {nearest} is nearer, at distance {better_length}",
            point=point,
            own=centers[labels[point]],
            length=distances[labels[point]],
            nearest=centers[distances.argmin()],
            better_length=distances.min(),
        )
    return clause.holds()


@requires(WELL_FORMED)
def check_assign(
    labels: Any,
    points: ArrayLike,
    centers: ArrayLike,
    metric: MetricLike = "euclidean",
    *,
    conventions: Conventions | None = None,
) -> Verdict:
    """Is each point assigned to a nearest center?"""
    space, declared = Space(points, metric=metric), validated(conventions)
    targets = read_points(centers, "centers", space.data.shape[1])
    space.metric.require_defined_on(targets, "centers")
    indices = read_assigned(labels, space.n, space.coordinates)

    def clauses(tolerance: Tolerance) -> Iterator[Verdict]:
        def examine(labels: Integers) -> Verdict:
            return assigned_to_nearest(NEAREST, space, targets, labels, tolerance)

        yield under_some_numbering(indices, len(targets), declared, examine)

    return under_tolerance(clauses, tolerance_for(declared, space), PRECISION)


def under_some_numbering(
    labels: Integers, k: int, conventions: Conventions, examine: Callable[[Integers], Verdict]
) -> Verdict:
    """Read the labels as indices of k centers, counted from 0 or from 1."""
    bases = [conventions["first_label"]] if "first_label" in conventions else [0, 1]
    possible = [base for base in bases if base <= labels.min() and labels.max() < k + base]
    if not possible:
        point = int(((labels < bases[0]) | (labels >= k + bases[0])).argmax())
        raise Malformed(
            "point {point} has the label {label}, which is none of the {k} centers",
            point=point,
            label=labels[point],
            k=k,
        )
    return under_some("first_label", conventions, lambda base: examine(labels - base), possible)
