"""The objects to classify, given as points or as a table."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ...spec.core.arrays import Floats
from ...spec.core.metric import BUILT_IN, Metric, metric_named
from ...spec.fast.memory import require_memory, require_tables

SMALL = 1 << 22  # differences that NumPy takes in less time than SciPy takes to load


class Objects:
    def __init__(self, points: ArrayLike | None, dissimilarity: ArrayLike | None, metric: str) -> None:
        if (points is None) == (dissimilarity is None):
            raise ValueError("give either points= or dissimilarity=")
        self.metric, self.has_points = metric, points is not None
        self.data = as_points(points) if self.has_points else _as_square(dissimilarity)
        self.n = len(self.data)

    def between(self, rows: Any, columns: Any) -> Floats:
        """A fresh table of d, from some objects to others."""
        require_memory(8 * len(rows) * len(columns), f"a {len(rows):,}×{len(columns):,} table")
        if self.has_points:
            return cross_distances(self.data[rows], self.data[columns], self.metric)
        return self.data[np.ix_(rows, columns)]

    def table(self) -> Floats:
        """A fresh table of d."""
        require_tables(self.n, 1 if self.has_points else 2)
        return cross_distances(self.data, self.data, self.metric) if self.has_points else self.data.copy()


def distances(points: ArrayLike, metric: str = "euclidean") -> Floats:
    return Objects(points, None, metric).table()


def cross_distances(these: Floats, those: Floats, metric: str = "euclidean") -> Floats:
    """From differences, which keep their digits far from the origin."""
    if metric not in ("euclidean", "manhattan") or len(these) * those.size > SMALL:
        return _by_scipy(these, those, metric_named(metric))
    differences = these[:, None] - those
    return np.sqrt(squares(differences)) if metric == "euclidean" else np.abs(differences).sum(axis=-1)


def _by_scipy(these: Floats, those: Floats, metric: Metric) -> Floats:
    from scipy.spatial.distance import cdist

    metric.require_defined_on(these)
    metric.require_defined_on(those)
    name: Any = "cityblock" if metric.name == "manhattan" else metric.name
    if name == "jaccard":  # older versions of SciPy also compare the values that are not 0
        return np.asarray(cdist(these != 0, those != 0, name), float)
    return np.asarray(cdist(these, those, name if metric in BUILT_IN else metric.formula), float)


def squares(vectors: Any) -> Any:
    """Squared lengths along the last axis."""
    return np.einsum("...i,...i->...", vectors, vectors)


def as_points(points: Any) -> Floats:
    """One point a row. A flat list is points on a line."""
    array = np.asarray(points, dtype=float)
    if not array.size or not np.isfinite(array).all():
        raise ValueError("there must be at least one point, and every coordinate must be finite")
    return array.reshape(len(array), -1)


def as_masses(weights: ArrayLike | None, n: int) -> Floats:
    """The weights, scaled to average 1."""
    if weights is None:
        return np.ones(n)
    array = np.asarray(weights, dtype=float)
    if array.shape != (n,):
        raise ValueError(f"there are {n} points, but the weights have shape {array.shape}")
    return array / array.mean()


def _as_square(dissimilarity: Any) -> Floats:
    table = np.asarray(dissimilarity, dtype=float)
    if not np.isfinite(table.max(initial=0)):
        raise ValueError("every dissimilarity must be finite")
    if table.ndim == 2:
        if len(table) != len(table.T):
            raise ValueError(f"a table of dissimilarities must be square, but has shape {table.shape}")
        return table
    n = int((2 * len(table)) ** 0.5) + 1
    require_tables(n, 2)
    square = np.zeros((n, n))
    for x, row in enumerate(np.split(table, np.arange(n - 1, 1, -1).cumsum())):
        square[x, x + 1 :] = square[x + 1 :, x] = row
    return square
