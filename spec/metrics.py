"""Ways to measure how far apart two points are.

The slides define the first two, and say that the best choice depends on the problem. The others are
those that libraries offer. `axis=-1` lets each formula take two vectors, or two whole arrays of vectors.
"""

import numpy as np

from .core.arrays import Floats, dot


def euclidean(x: Floats, y: Floats) -> Floats:
    """The length of the straight line from x to y."""
    return np.sqrt(sqeuclidean(x, y))


def manhattan(x: Floats, y: Floats) -> Floats:
    """The length of a walk along the axes."""
    return np.abs(x - y).sum(axis=-1)


def sqeuclidean(x: Floats, y: Floats) -> Floats:
    """The square of the Euclidean distance. It breaks the triangle inequality."""
    difference = x - y
    return dot(difference, difference)


def chebyshev(x: Floats, y: Floats) -> Floats:
    """The largest difference in one coordinate."""
    return np.abs(x - y).max(axis=-1)


def cosine(x: Floats, y: Floats) -> Floats:
    """1 − the cosine of the angle between x and y.

    For vectors of length 1, ‖x − y‖² = 2 − 2x·y. This form keeps its digits when the angle is small.
    """
    return sqeuclidean(direction(x), direction(y)) / 2


def correlation(x: Floats, y: Floats) -> Floats:
    """1 − Pearson's correlation between the coordinates of x and those of y."""
    return cosine(centered(x), centered(y))


def hamming(x: Floats, y: Floats) -> Floats:
    """The share of the coordinates that differ."""
    return np.mean(x != y, axis=-1)


def jaccard(x: Floats, y: Floats) -> Floats:
    """Among the coordinates that are not 0 in x or in y, the share that are 0 in the other."""
    in_one = np.sum((x != 0) != (y != 0), axis=-1)
    in_either = np.sum((x != 0) | (y != 0), axis=-1)
    return in_one / np.maximum(in_either, 1)


def direction(x: Floats) -> Floats:
    """x, scaled to the length 1."""
    x = x / np.abs(x).max(axis=-1, keepdims=True)  # the square of a tiny number would be 0
    return x / np.sqrt(dot(x, x))[..., None]


def centered(x: Floats) -> Floats:
    """x, less the mean of its own coordinates."""
    x = x - x[..., :1]  # this loses no digit when the coordinates are large and close together
    return x - x.mean(axis=-1, keepdims=True)
