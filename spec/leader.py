"""The leader algorithm (Suchanek, “Algorithme de leader”).

Take the points in order. Each joins a leader within the radius, or else becomes a leader. Our copy of the
text stops before it says which leader, so the first and the nearest are both accepted.
"""

import numbers
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .core.answers import form_clause, read_partition, requires
from .core.arrays import Integers, first
from .core.conventions import Conventions, tolerance_for, validated
from .core.errors import InputError
from .core.metric import MetricLike
from .core.space import Space
from .core.tolerance import Tolerance, precision_clause, under_tolerance
from .core.verdict import Clause, Verdict, suchanek
from .core.wording import Point

WELL_FORMED = form_clause("leader", "The answer is one label for each point.")
ONE_PASS = Clause(
    "leader.one-pass",
    "In input order, a point joins the first or the nearest leader within the radius; if there is none, "
    "it becomes a leader. At exactly the radius, either will do.",
    "algorithme de leader",
    suchanek("Algorithme de leader"),
)
PRECISION = precision_clause("leader")


@requires(WELL_FORMED)
def check_leader(
    labels: Any,
    radius: float,
    points: ArrayLike | None = None,
    dissimilarity: ArrayLike | None = None,
    metric: MetricLike = "euclidean",
    *,
    conventions: Conventions | None = None,
) -> Verdict:
    """Could one pass have given these clusters? The first point of each is its leader."""
    if not isinstance(radius, numbers.Real) or not radius >= 0:
        raise InputError(f"radius must be a number from 0 up, not {radius!r}")
    space = Space(points, dissimilarity, metric)
    clusters = read_partition(labels, space.n, space.coordinates)
    return under_tolerance(
        lambda tolerance: [_one_pass(space, clusters, float(radius), tolerance)],
        tolerance_for(validated(conventions), space),
        PRECISION,
    )


def _one_pass(space: Space, labels: Integers, radius: float, tolerance: Tolerance) -> Verdict:
    leaders, count = np.unique(labels, return_index=True)[1], 1
    for x, label in enumerate(labels[1:].tolist(), start=1):
        at_least, distances, at_most = space.measure(x, leaders[:count], tolerance)
        passed_over = first(at_most[:label] < radius)  # a leader within the radius, before its own
        if x == leaders[label]:
            count += 1
            if passed_over:
                return ONE_PASS.fails(
                    "point {a} becomes a leader, but the leader {b} is at {distance}, "
                    "within the radius {radius}",
                    point=x,
                    wrong=(x, leaders[passed_over]),
                    distance=distances[passed_over],
                    radius=radius,
                )
            continue
        choice = {"point": x, "wrong": (x, leaders[label]), "distance": distances[label], "radius": radius}
        if at_least[label] > radius:
            return ONE_PASS.fails(
                "point {a} joins the leader {b}, at {distance}, beyond the radius {radius}", **choice
            )
        if passed_over and at_least[label] > at_most.min():
            return ONE_PASS.fails(
                "point {a} joins the leader {b}, at {distance}, but the first leader within {radius} is "
                "{first} and the nearest is {nearest}",
                first=Point(leaders[passed_over]),
                nearest=Point(leaders[at_most.argmin()]),
                **choice,
            )
    return ONE_PASS.holds()
