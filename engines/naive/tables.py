"""Tables of distances: between points, and along paths."""

from itertools import product

import numpy as np
from numpy.typing import ArrayLike

from ...spec.core.arrays import Floats
from .formulas import formula_of


def distances(points: ArrayLike, metric: str = "euclidean") -> Floats:
    d, rows = formula_of(metric), cloud(points).tolist()
    return np.array([[d(x, y) for y in rows] for x in rows])


def shortest_paths(dissimilarity: ArrayLike) -> Floats:
    """Shorten every path that a stopover at z can shorten, for each z in turn."""
    d = np.asarray(dissimilarity, dtype=float).tolist()
    for z, x, y in product(range(len(d)), repeat=3):
        d[x][y] = min(d[x][y], d[x][z] + d[z][y])
    return np.array(d)


def cloud(points: ArrayLike) -> Floats:
    """One point a row; a flat list is points on a line."""
    array = np.asarray(points, dtype=float)
    return array.reshape(len(array), -1)


def table_of(points: ArrayLike | None, dissimilarity: ArrayLike | None, metric: str) -> Floats:
    return np.asarray(dissimilarity, dtype=float) if points is None else distances(points, metric)


def weights_of(weights: ArrayLike | None, n: int) -> Floats:
    """P(x): positive, and summing to 1."""
    array = np.ones(n) if weights is None else np.asarray(weights, dtype=float)
    return array / array.sum()
