"""DBSCAN, a whole ring of neighbors at a time."""

import numpy as np
from numpy.typing import ArrayLike

from ...spec.core.arrays import Integers
from ...spec.fast.threads import slices
from .objects import Objects

BLOCK = 1 << 20  # distances held at once


def dbscan(
    points: ArrayLike | None = None,
    dissimilarity: ArrayLike | None = None,
    metric: str = "euclidean",
    *,
    radius: float,
    min_points: int,
) -> Integers:
    objects = Objects(points, dissimilarity, metric)
    everyone = np.arange(objects.n)

    def count_neighbors(of: Integers, among: Integers) -> Integers:
        counts = np.zeros(len(of), dtype=np.intp)
        for block in slices(len(among), BLOCK // objects.n):
            is_self = among[block, None] == of
            counts += ((objects.between(among[block], of) <= radius) | is_self).sum(axis=0)
        return counts

    is_core = count_neighbors(everyone, everyone) >= min_points
    labels, cluster = np.full(objects.n, -1), 0
    while len(ring := np.flatnonzero(is_core & (labels < 0))[:1]):
        labels[ring] = cluster
        while len(ring) and len(free := np.flatnonzero(labels < 0)):
            reached = free[count_neighbors(free, ring) > 0]
            labels[reached] = cluster
            ring = reached[is_core[reached]]
        cluster += 1
    return labels
