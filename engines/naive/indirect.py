"""The indirect methods: try every merge, and keep the one that leaves the least criterion."""

from itertools import combinations, permutations

import numpy as np
from numpy.typing import ArrayLike

from ...spec.core.arrays import Floats
from .gravity import cluster_inertia
from .tables import cloud, table_of, weights_of

Partition = list[list[int]]


def indirect_method(
    criterion: str,
    points: ArrayLike | None = None,
    dissimilarity: ArrayLike | None = None,
    weights: ArrayLike | None = None,
    metric: str = "euclidean",
) -> Floats:
    """A table of merges whose heights are the criterion: `inertia`, `diameters` or `global-average`."""
    d = table_of(points, dissimilarity, metric)
    p = weights_of(weights, len(d))

    def within_inertia(partition: Partition) -> float:
        if points is None:
            raise NotImplementedError("inertia needs points")
        return sum(cluster_inertia(cloud(points)[members], p[members]) for members in partition)

    def squared_diameters(partition: Partition) -> float:
        return sum(
            sum(p[x] * p[y] * d[x, y] ** 2 for x, y in permutations(members, 2)) / p[members].sum()
            for members in partition
        )

    def global_average(partition: Partition) -> float:
        pairs = [pair for members in partition for pair in combinations(members, 2)]
        return sum(p[x] * p[y] * d[x, y] for x, y in pairs) / sum(p[x] * p[y] for x, y in pairs)

    measure = {"inertia": within_inertia, "diameters": squared_diameters, "global-average": global_average}
    clusters, merges = {x: [x] for x in range(len(d))}, []
    for new in range(len(d), 2 * len(d) - 1):
        value, a, b = min(
            (measure[criterion](_merged(clusters, a, b)), a, b) for a, b in combinations(clusters, 2)
        )
        clusters[new] = clusters.pop(a) + clusters.pop(b)
        merges.append((a, b, value, len(clusters[new])))
    return np.array(merges).reshape(-1, 4)


def _merged(clusters: dict[int, list[int]], a: int, b: int) -> Partition:
    return [clusters[a] + clusters[b], *(members for c, members in clusters.items() if c not in (a, b))]
