"""The centers of gravity of all the clusters at once, and the distances to them, in one pass."""

import numpy as np

from ..core.arrays import Floats, Integers, norms
from . import tuning
from .threads import in_threads, slices


def means(points: Floats, labels: Integers, weights: Floats, k: int) -> Floats:
    """g(C) for the clusters 0..k−1, summed from one member so that few digits are lost."""
    members = np.zeros(k, dtype=np.intp)
    members[labels] = np.arange(len(labels))
    masses = np.bincount(labels, weights, k)[:, None]
    anchors = np.where(masses > 0, points[members], 0.0)

    def sums(block: slice) -> Floats:
        offsets = points[block] - anchors.take(labels[block], axis=0)
        columns = [np.bincount(labels[block], weights[block] * column, k) for column in offsets.T]
        return np.array(columns, dtype=float).T

    blocks = slices(len(labels), max(k, tuning.BLOCK // 2 // points.shape[1]))
    return anchors + sum(in_threads(sums, blocks)) / np.where(masses > 0, masses, 1)


def gaps_to_centers(points: Floats, centers: Floats, labels: Integers) -> Floats:
    """The distance from each point to the center of its cluster."""

    def gaps(block: slice) -> Floats:
        return norms(points[block] - centers.take(labels[block], axis=0))

    return np.concatenate(list(in_threads(gaps, slices(len(labels), tuning.BLOCK // 2 // points.shape[1]))))
