"""Union-find: which cluster a point is in, as clusters are joined one pair at a time."""

import numpy as np

from ..fast.compiled import compiled_if_long
from .arrays import Integers


@compiled_if_long
def join_all(ends: Integers, n: int) -> tuple[Integers, Integers]:
    """For each edge in turn, the clusters of its two ends; and the size of every cluster.

    The points are the clusters 0..n−1. An edge between two different clusters makes the next one.
    """
    parents, sizes, made = np.arange(2 * n - 1), np.ones(2 * n - 1, np.intp), n
    clusters = np.empty((len(ends), 2), np.intp)
    for edge in range(len(ends)):
        for side in range(2):
            node = ends[edge, side]
            while parents[node] != node:
                parents[node] = parents[parents[node]]  # which shortens the way for the next time
                node = parents[node]
            clusters[edge, side] = node
        a, b = clusters[edge, 0], clusters[edge, 1]
        if a != b:
            parents[a] = parents[b] = made
            sizes[made] = sizes[a] + sizes[b]
            made += 1
    return clusters, sizes
