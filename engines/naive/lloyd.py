"""k-means: assign each point to a nearest center, move each center to its cluster's mean, and repeat."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ...spec.core.arrays import Floats, Integers
from .formulas import formula_of
from .gravity import center, inertia
from .tables import cloud, weights_of


class Run(NamedTuple):
    centers: Floats
    labels: Integers
    within: float


def assign(points: ArrayLike, centers: ArrayLike, metric: str = "euclidean") -> Integers:
    d, targets = formula_of(metric), cloud(centers).tolist()
    return np.array([[d(x, g) for g in targets] for x in cloud(points).tolist()]).argmin(axis=1)


def lloyd_iterations(
    points: ArrayLike, centers: ArrayLike, weights: ArrayLike | None = None
) -> Iterator[tuple[Integers, Floats]]:
    """Each assignment, with the centers that it gives. A cluster that empties keeps its center."""
    x, current = cloud(points), cloud(centers)
    p = weights_of(weights, len(x))
    visited = set()  # rather than the last centers alone, as rounding could make two states alternate
    while current.tobytes() not in visited:
        visited.add(current.tobytes())
        labels, current = assign(x, current), current.copy()
        for label in np.unique(labels):
            current[label] = center(x[labels == label], p[labels == label])
        yield labels, current


def random_starts(points: ArrayLike, k: int, seed: int | np.random.Generator) -> Floats:
    """k different points."""
    return np.random.default_rng(seed).choice(np.unique(cloud(points), axis=0), k, replace=False)


def kmeans(
    points: ArrayLike,
    centers: ArrayLike | None = None,
    k: int = 2,
    seed: int | np.random.Generator = 0,
    weights: ArrayLike | None = None,
) -> Run:
    starts = random_starts(points, k, seed) if centers is None else centers
    *_, (labels, ends) = lloyd_iterations(points, starts, weights)
    return Run(ends, labels, inertia(points, labels, weights)[0])
