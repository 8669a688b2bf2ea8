"""The nearest centers of each point. On a large cloud, a matrix product first rules out most of them."""

import numpy as np

from ..core.arrays import Booleans, Floats
from ..core.space import Space
from ..core.tolerance import Tolerance
from . import tuning
from .threads import in_threads, slices


def nearest_centers(
    space: Space, centers: Floats, tolerance: Tolerance, slack: float = 0.0, size: float = 1
) -> Booleans:
    """Mark each point's nearest centers. Ties within rounding count, and so do those within `slack`.

    If the centers are not the program's own, each stands for its rounded mean of `size` points.
    """
    floors = space.floors(tolerance)
    center_floors = tolerance.center_floor(space.metric.floors(centers, tolerance), size)
    if space.metric.is_euclidean and space.n > tuning.SMALL:
        leeways = 2 * (floors + center_floors.max()) + slack
        nearest = _candidates(space.data, centers, tolerance.relative, leeways).T
        contested = np.flatnonzero(nearest.sum(axis=1, dtype=np.int32) != 1)
    else:
        nearest, contested = np.empty((space.n, len(centers)), dtype=bool), np.arange(space.n)
    for block in slices(len(contested), tuning.BLOCK // centers.size):
        rows = contested[block]
        distances = space.metric.between(space.data[rows, None], centers)
        margins = tolerance.margin(distances, floors[rows, None] + center_floors)
        least = np.fmin.reduce(distances + margins, axis=1, keepdims=True)
        nearest[rows] = distances - margins <= least + slack
    return nearest


def _candidates(points: Floats, centers: Floats, relative: float, leeways: Floats) -> Booleans:
    """For each center, the points to which it may be as near as any, within `relative` and their leeway.

    This takes |x|² + |c|² − 2x·c at its least and its most, so it may keep too many, but never too few.
    """
    (k, d), origin = centers.shape, np.median(centers, axis=0)
    moved, error = centers - origin, 2.0**-50 * (d + 4)
    own = (1 - error) * np.einsum("ij,ij->i", moved, moved)[:, None]
    candidates = np.empty((k, len(points)), dtype=bool)

    def screen(block: slice) -> None:
        these = points[block] - origin
        squares = np.einsum("ij,ij->i", these, these)
        least = -2 * moved @ these.T
        least += own
        nearest = np.sqrt(np.abs(least.min(axis=0) + squares) + 8 * error * squares)
        reach = (nearest + leeways[block]) * (1 + 4 * (relative + error))
        np.less_equal(least, reach * reach - (1 - error) * squares, out=candidates[:, block])

    list(in_threads(screen, slices(len(points), tuning.BLOCK // max(k, d))))
    return candidates
