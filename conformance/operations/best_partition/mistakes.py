"""Mistakes in seeking the best partition: a shortcut that is not exact, or another criterion."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from ....engines import naive, vectorized
from ....spec import check_kmeans_labels
from ....spec.core.arrays import Floats, Integers, norms
from ....spec.core.space import Space
from ....spec.core.wording import Sentence
from ....spec.inertia import center_of_gravity
from ..core.mistakes import Formula, Symptom

MOST_ENUMERATED = 7  # points


def _least(cost: Callable[[Floats, Floats], Any]) -> Callable[..., Integers | None]:
    """A search of every partition. `cost` takes the distances from a cluster's center, and their weights."""

    def search(space: Space, k: int) -> Integers | None:
        @cache
        def cost_of(*members: int) -> float:
            points, weights = space.data[list(members)], space.weights[list(members)]
            return cost(norms(points - center_of_gravity(points, weights)), weights)

        if space.n > MOST_ENUMERATED:
            return None
        best = min(
            naive.partitions(space.n, k), key=lambda clusters: sum(cost_of(*each) for each in clusters)
        )
        return np.array([next(j for j, each in enumerate(best) if x in each) for x in range(space.n)])

    return search


def _merged_by(method: str) -> Callable[..., Integers]:
    return lambda points, k, weights=None: vectorized.linkage_labels(
        k=k, points=points, method=method, weights=weights
    )


def _is_a_local_minimum(answer: Integers, points: Floats, k: int, weights: Floats | None = None) -> bool:
    return answer.max() + 1 == k and bool(check_kmeans_labels(answer, points, weights))


MISTAKES = (
    Formula(
        Sentence(
            "it merges clusters greedily, as Ward's method does, which need not give the best partition"
        ),
        _merged_by("ward"),
    ),
    Formula(Sentence("it cuts at the largest gaps, as single linkage does"), _merged_by("single")),
    Formula(
        Sentence("it minimizes the unsquared distances to the centers (erratum E9)"),
        _least(lambda gaps, weights: weights @ gaps),
    ),
    Formula(
        Sentence("it minimizes the sum of the clusters' variances, whatever their sizes"),
        _least(lambda gaps, weights: weights @ gaps**2 / weights.sum()),
    ),
    Symptom(
        Sentence("its clusters are a fixed point of k-means, but only a local minimum of the inertia"),
        _is_a_local_minimum,
    ),
)
