"""The best partition, found as the slides first suggest: by trying every one."""

from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from ...spec.core.arrays import Integers
from .counting import partitions
from .gravity import cluster_inertia
from .tables import cloud, weights_of


def best_partition(points: ArrayLike, k: int, weights: ArrayLike | None = None) -> Integers:
    x = cloud(points)
    p = weights_of(weights, len(x))

    @cache
    def inertia(*members: int) -> float:
        return cluster_inertia(x[list(members)], p[list(members)])

    best = min(partitions(len(x), k), key=lambda clusters: sum(inertia(*members) for members in clusters))
    labels = np.empty(len(x), dtype=np.intp)
    for label, members in enumerate(best):
        labels[members] = label
    return labels
