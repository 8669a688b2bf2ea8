"""The leader algorithm, a leader at a time."""

import numpy as np
from numpy.typing import ArrayLike

from ...spec.core.arrays import Integers
from .objects import Objects


def leader(
    points: ArrayLike | None = None,
    dissimilarity: ArrayLike | None = None,
    metric: str = "euclidean",
    *,
    radius: float,
) -> Integers:
    """The first object left becomes a leader, and takes all those left within the radius."""
    objects = Objects(points, dissimilarity, metric)
    labels, left, label = np.empty(objects.n, dtype=np.intp), np.arange(objects.n), 0
    while len(left):
        labels[left] = label
        left, label = left[1:][objects.between(left[:1], left[1:])[0] > radius], label + 1
    return labels
