"""Screen the centers for those that could be nearest to each point."""

import numpy as np

from ..core.arrays import Booleans, Floats
from . import tuning
from .threads import in_threads, slices


def rival_centers(points: Floats, centers: Floats, relative: float, leeways: Floats) -> Booleans:
    """For each center, the points to which it may be as near as any, within `relative` and their leeway.

    This takes |x|² + |c|² − 2x·c at its least and its most, so it may keep too many, but never too few.
    """
    (k, d), origin = centers.shape, np.median(centers, axis=0)
    moved, error = centers - origin, 2.0**-50 * (d + 4)
    own = (1 - error) * np.einsum("ij,ij->i", moved, moved)[:, None]
    rivals = np.empty((k, len(points)), dtype=bool)

    def screen(block: slice) -> None:
        these = points[block] - origin
        squares = np.einsum("ij,ij->i", these, these)
        least = -2 * moved @ these.T
        least += own
        nearest = np.sqrt(np.abs(least.min(axis=0) + squares) + 8 * error * squares)
        reach = (nearest + leeways[block]) * (1 + 4 * (relative + error))
        np.less_equal(least, reach * reach - (1 - error) * squares, out=rivals[:, block])

    list(in_threads(screen, slices(len(points), tuning.BLOCK // max(k, d))))
    return rivals
