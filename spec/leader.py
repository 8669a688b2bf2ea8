"""The leader algorithm: one pass, in which an object joins a leader within the radius or becomes one."""

import numbers
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .core.answers import form_clause, read_partition, requires
from .core.arrays import Integers, first
from .core.conventions import Conventions, tolerance_for, validated
from .core.metric import MetricLike
from .core.space import InputError, Space
from .core.tolerance import Tolerance, precision_clause, under_tolerance
from .core.verdict import Clause, Verdict
from .core.wording import Point

WELL_FORMED = form_clause("leader", "The answer is one label for each object.")
ONE_PASS = Clause(
    "leader.one-pass",
    "In input order, an object joins the first or the nearest leader within the radius; if there is none, "
    "it becomes a leader. At exactly the radius, either will do.",
    "algorithme de leader",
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
    """Could one pass have given these classes? The first member of each is its leader."""
    if not isinstance(radius, numbers.Real) or not radius >= 0:
        raise InputError(f"radius must be a number from 0 up, not {radius!r}")
    space = Space(points, dissimilarity, metric)
    classes = read_partition(labels, space.n)
    return under_tolerance(
        lambda tolerance: [_one_pass(space, classes, float(radius), tolerance)],
        tolerance_for(validated(conventions), space),
        PRECISION,
    )


def _one_pass(space: Space, labels: Integers, radius: float, tolerance: Tolerance) -> Verdict:
    leaders = np.unique(labels, return_index=True)[1]
    floors, count = space.floors(tolerance), 1
    for x, label in enumerate(labels[1:].tolist(), start=1):
        distances = space.distance(x, leaders[:count])
        margins = tolerance.margin(distances, floors[x] + floors[leaders[:count]])
        least, most = distances - margins, distances + margins
        earlier = first(most[:label] < radius)
        facts = {"x": Point(x), "point": x, "radius": radius}
        if label == count:
            count += 1
            if earlier:
                return ONE_PASS.fails(
                    "{x} becomes a leader, but the leader {y} is at {xy}, within the radius {radius}",
                    **facts
                    | {
                        "y": Point(leaders[earlier]),
                        "xy": distances[earlier],
                        "wrong": (x, leaders[earlier]),
                    },
                )
            continue
        facts |= {"y": Point(leaders[label]), "xy": distances[label], "wrong": (x, leaders[label])}
        if least[label] > radius:
            return ONE_PASS.fails("{x} joins the leader {y}, at {xy}, beyond the radius {radius}", **facts)
        if earlier and least[label] > most.min():
            return ONE_PASS.fails(
                "{x} joins the leader {y}, at {xy}, but the first within {radius} is {z} "
                "and the nearest is {nearest}",
                **facts | {"z": Point(leaders[earlier]), "nearest": Point(leaders[most.argmin()])},
            )
    return ONE_PASS.holds()
