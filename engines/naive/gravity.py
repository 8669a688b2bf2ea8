"""Centers of gravity and inertias."""

import numpy as np
from numpy.typing import ArrayLike

from ...spec.core.arrays import Floats
from .tables import cloud, weights_of


def center(points: Floats, weights: Floats) -> Floats:
    return weights @ points / weights.sum()


def cluster_inertia(points: Floats, weights: Floats) -> float:
    return float(weights @ ((points - center(points, weights)) ** 2).sum(axis=1))


def centroids(points: ArrayLike, labels: ArrayLike, weights: ArrayLike | None = None) -> Floats:
    x = cloud(points)
    p = weights_of(weights, len(x))
    return np.array([center(x[members], p[members]) for members in _clusters(labels)])


def inertia(
    points: ArrayLike, labels: ArrayLike, weights: ArrayLike | None = None
) -> tuple[float, float, float]:
    """Within, between and total. Between is the inertia of the centers, each as heavy as its cluster."""
    x = cloud(points)
    p = weights_of(weights, len(x))
    within = sum(cluster_inertia(x[members], p[members]) for members in _clusters(labels))
    cluster_weights = np.array([p[members].sum() for members in _clusters(labels)])
    return within, cluster_inertia(centroids(x, labels, p), cluster_weights), cluster_inertia(x, p)


def _clusters(labels: ArrayLike) -> list[np.ndarray]:
    return [np.flatnonzero(np.equal(labels, label)) for label in np.unique(labels)]
