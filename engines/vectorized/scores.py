"""Scores of a partition, and columns put on one scale."""

import numpy as np
from numpy.typing import ArrayLike

from ...spec.core.arrays import Floats
from .centers import inertia
from .objects import as_points


def calinski_harabasz(points: ArrayLike, labels: ArrayLike) -> float:
    names, clusters = np.unique(labels, return_inverse=True)
    if not 1 < len(names) < len(clusters):
        raise ValueError("the Calinski–Harabasz index needs from 2 to n − 1 clusters")
    within, between, _ = inertia(points, clusters)
    return between * (len(clusters) - len(names)) / (within * (len(names) - 1)) if within else np.inf


def adjusted_rand(labelings: ArrayLike) -> float:
    first, second = (np.unique(labels, return_inverse=True)[1] for labels in np.asarray(labelings))
    n = len(first)
    # Python's integers, since the products of these counts pass 64 bits.
    both, a, b = (_pairs_together(labels) for labels in (first * n + second, first, second))
    pairs = n * (n - 1) // 2
    return 1.0 if a == b == both else 2 * (both * pairs - a * b) / ((a + b) * pairs - 2 * a * b)


def _pairs_together(labels: ArrayLike) -> int:
    sizes = np.unique(labels, return_counts=True)[1]
    return int(sizes @ (sizes - 1)) // 2


def standardize(points: ArrayLike, scaling: str = "z-score") -> Floats:
    """A constant column becomes 0."""
    if scaling not in ("z-score", "min-max"):
        raise ValueError(f"unknown scaling {scaling!r}: choose z-score or min-max")
    table = as_points(points)
    table = table - table.min(axis=0)
    if scaling == "z-score":
        table -= table.mean(axis=0)
    scales = table.std(axis=0) if scaling == "z-score" else table.max(axis=0)
    return table / np.where(scales > 0, scales, 1)
