"""The indirect methods: try every merge, and keep the one that leaves the least criterion."""

from itertools import combinations, permutations

import numpy as np
from numpy.typing import ArrayLike

from ...spec.core.arrays import Floats
from .gravity import class_inertia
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
        return sum(class_inertia(cloud(points)[members], p[members]) for members in partition)

    def squared_diameters(partition: Partition) -> float:
        return sum(
            sum(p[x] * p[y] * d[x, y] ** 2 for x, y in permutations(members, 2)) / p[members].sum()
            for members in partition
        )

    def global_average(partition: Partition) -> float:
        pairs = [pair for members in partition for pair in combinations(members, 2)]
        return sum(p[x] * p[y] * d[x, y] for x, y in pairs) / sum(p[x] * p[y] for x, y in pairs)

    measure = {"inertia": within_inertia, "diameters": squared_diameters, "global-average": global_average}
    classes, merges = {x: [x] for x in range(len(d))}, []
    for new in range(len(d), 2 * len(d) - 1):
        value, a, b = min(
            (measure[criterion](_merged(classes, a, b)), a, b) for a, b in combinations(classes, 2)
        )
        classes[new] = classes.pop(a) + classes.pop(b)
        merges.append((a, b, value, len(classes[new])))
    return np.array(merges).reshape(-1, 4)


def _merged(classes: dict[int, list[int]], a: int, b: int) -> Partition:
    return [classes[a] + classes[b], *(members for c, members in classes.items() if c not in (a, b))]
