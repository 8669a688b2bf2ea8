"""Other values of a, of b, and of their ratio."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ....spec.beyond.silhouette import silhouettes
from ....spec.core.arrays import Floats, Integers
from ....spec.core.space import Space
from ....spec.core.wording import Sentence
from ...cases import Case
from ..core.mistakes import Condition, Pattern, are_alike

Own = Callable[[Floats], Any]  # from a point's distances to its cluster, itself included
Other = Callable[[list[Floats]], Any]  # from its distances to each other cluster


def _own(distances: Floats) -> float:
    return distances.sum() / (len(distances) - 1)


def _other(clusters: list[Floats]) -> float:
    return min(distances.mean() for distances in clusters)


def _ratio(a: float, b: float) -> float:
    return (b - a) / max(a, b)


def _gives(
    own: Own = _own,
    other: Other = _other,
    ratio: Callable[[float, float], float] = _ratio,
    alone: tuple[float, ...] = (0, 1),
) -> Callable[..., bool]:
    """`alone` lists the values that the mistake may give to a point that is alone in its cluster."""

    def test(answer: Any, space: Space, labels: Integers) -> bool:
        values = np.full(space.n, np.nan)
        for x in np.flatnonzero(np.bincount(labels)[labels] > 1):
            clusters = [space.table[x, labels == label] for label in range(labels.max() + 1)]
            values[x] = ratio(own(clusters.pop(labels[x])), other(clusters))
        predictions = [np.nan_to_num(values, nan=value) for value in alone]
        return any(are_alike(answer, each if np.ndim(answer) else each.mean()) for each in predictions)

    return test


def _to_centers(answer: Any, points: Floats, space: Space, labels: Integers) -> bool:
    centers = np.array([points[labels == label].mean(axis=0) for label in range(labels.max() + 1)])
    table, is_own = space.metric.between(points[:, None], centers), labels[:, None] == np.arange(len(centers))
    a, b = table[is_own], table.min(axis=1, where=~is_own, initial=np.inf)
    values = (b - a) / np.maximum(a, b)
    predictions = values, np.where(np.bincount(labels)[labels] > 1, values, 0)
    return any(are_alike(answer, each if np.ndim(answer) else each.mean()) for each in predictions)


def _mean_by_cluster(answer: Any, space: Space, labels: Integers) -> bool:
    return are_alike(answer, np.mean(np.bincount(labels, silhouettes(space, labels)) / np.bincount(labels)))


def _has_singleton(case: Case) -> bool:
    return bool((np.bincount(case.arguments["labels"]) == 1).any())


MISTAKES = (
    Pattern(Sentence("a point that is alone in its cluster gets 1, not 0"), _gives(alone=(1,))),
    Pattern(
        Sentence("in a, it counts the point itself: it divides by the size of the cluster, not by one less"),
        _gives(own=np.mean),
    ),
    Pattern(
        Sentence("for b, it takes the mean distance to all the other clusters together, not to the nearest"),
        _gives(other=lambda clusters: np.concatenate(clusters).mean()),
    ),
    Pattern(
        Sentence("for b, it takes the farthest other cluster, not the nearest"),
        _gives(other=lambda clusters: max(distances.mean() for distances in clusters)),
    ),
    Pattern(
        Sentence("for b, it takes the distance to the nearest point of another cluster, not a mean distance"),
        _gives(other=lambda clusters: np.concatenate(clusters).min()),
    ),
    Pattern(
        Sentence("it adds up the distances, and does not take their means"),
        _gives(own=np.sum, other=lambda clusters: min(distances.sum() for distances in clusters)),
    ),
    Pattern(Sentence("it divides by b, not by max(a, b)"), _gives(ratio=lambda a, b: (b - a) / b)),
    Pattern(Sentence("it divides by a + b, not by max(a, b)"), _gives(ratio=lambda a, b: (b - a) / (a + b))),
    Pattern(Sentence("it measures to the centers of the clusters, not to their points"), _to_centers),
    Pattern(
        Sentence("it takes the mean of the clusters' means, not the mean over the points"), _mean_by_cluster
    ),
    Condition("singleton", Sentence("a point is alone in its cluster"), _has_singleton),
)
