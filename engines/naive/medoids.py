"""k-medoids: like k-means, but the center of a cluster is one of its own points."""

import math
import random
from collections.abc import Iterator

from numpy.typing import ArrayLike

from ...spec.core.arrays import Floats
from .tables import table_of


def nearest_medoids(d: Floats, medoids: list[int]) -> list[int]:
    """For each point, the place in `medoids` of a nearest one. A medoid stays in its own cluster."""
    return [medoids.index(x) if x in medoids else int(d[x, medoids].argmin()) for x in range(len(d))]


def best_medoid(d: Floats, members: list[int], current: int) -> int:
    """The member with the least sum of distances to the others. A tie keeps the current one."""
    return min([current, *members], key=lambda x: math.fsum(d[x, members]))


def medoid_iterations(d: Floats, medoids: list[int]) -> Iterator[tuple[list[int], list[int]]]:
    """Give the medoids and the labels of each iteration, until no medoid moves."""
    while True:
        labels = nearest_medoids(d, medoids)
        yield medoids, labels
        clusters = [[x for x in range(len(d)) if labels[x] == j] for j in range(len(medoids))]
        moved = [best_medoid(d, members, medoid) for members, medoid in zip(clusters, medoids, strict=True)]
        if moved == medoids:
            return
        medoids = moved


def kmedoids(
    k: int,
    points: ArrayLike | None = None,
    dissimilarity: ArrayLike | None = None,
    metric: str = "euclidean",
    seed: int = 0,
) -> tuple[list[int], list[int]]:
    d = table_of(points, dissimilarity, metric)
    *_, last = medoid_iterations(d, random.Random(seed).sample(range(len(d)), k))
    return last
