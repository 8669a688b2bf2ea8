"""Centers of gravity, the nearest of them, and the inertia around them."""

import numpy as np
from numpy.typing import ArrayLike

from ...spec.core.arrays import Floats, Integers
from ...spec.fast.threads import in_threads
from .objects import as_masses, as_points, cross_distances, squares

BLOCK = 1 << 20  # distances held at once


def centroids(points: ArrayLike, labels: ArrayLike, weights: ArrayLike | None = None) -> Floats:
    """Row j is the weighted mean of class j."""
    points, labels = as_points(points), np.asarray(labels, dtype=np.intp)
    return means(points, labels, as_masses(weights, len(points)), np.zeros((labels.max() + 1, len(points.T))))


def means(points: Floats, labels: Integers, masses: Floats, previous: Floats) -> Floats:
    """Each class is summed from one of its members, to keep the digits. An empty one stays where it was."""
    k, anchors = len(previous), previous.copy()
    anchors[labels] = points
    sums = [np.bincount(labels, masses * offsets, k) for offsets in (points - anchors.take(labels, axis=0)).T]
    totals = np.bincount(labels, masses, k)
    return anchors + np.transpose(sums) / np.where(totals > 0, totals, 1)[:, None]


def assign(points: ArrayLike, centers: ArrayLike, metric: str = "euclidean") -> Integers:
    """The index of a nearest center, for each point."""
    points, centers = as_points(points), as_points(centers)
    blocks = np.array_split(points, 1 + len(points) * len(centers) // BLOCK)
    nearest = in_threads(lambda block: cross_distances(block, centers, metric).argmin(axis=1), blocks)
    return np.concatenate(list(nearest))


def inertia(points: ArrayLike, labels: ArrayLike, weights: ArrayLike | None = None) -> tuple[float, ...]:
    """Within, between and total, as weighted means."""
    points, labels = as_points(points), np.unique(np.asarray(labels), return_inverse=True)[1]
    moved, shares = np.subtract(points, points[0]), as_masses(weights, len(points)) / len(points)
    own, overall = centroids(moved, labels, shares)[labels], shares @ moved
    return tuple(float(shares @ squares(gaps)) for gaps in (moved - own, own - overall, moved - overall))
