"""The nearest center, by a look at all of them: in float32 first, and exactly where that leaves a doubt."""

import numpy as np

from ...spec.core.arrays import Floats, Integers
from ...spec.fast.threads import in_threads, slices
from .objects import squares

BLOCK = 1 << 19  # costs held at once
TINY = 2.0**-100  # of the largest value: float32 multiplies smaller ones badly


def nearest_centers(centers: Floats, lightness: Floats, asking: Integers, barred: Integers) -> Integers:
    """For each x asking, the y of least |x − y|² / (lightness of x + of y), but for x and its barred one."""
    from scipy.spatial.distance import cdist

    moved = centers - np.median(centers[:: 1 + len(centers) // 100], axis=0)
    scale, error = np.abs(moved).max() or 1.0, 2.0**-22 * (centers.shape[1] + 8)
    moved /= scale
    lightness = lightness / (2 * lightness.max())
    # Shrinking |x|² and |y|² by their worst rounding keeps every rough cost below the true one.
    norms, ones = (1 - error) * squares(moved) - TINY, np.ones(len(moved))
    sources = np.column_stack([-2 * moved[asking], ones[asking], norms[asking]]).astype(np.float32)
    targets = np.vstack([moved.T, norms, ones]).astype(np.float32, order="C")
    light, is_uneven = np.maximum(lightness, TINY).astype(np.float32), np.ptp(lightness) > 0

    def search(block: slice) -> Integers:
        x, rough = asking[block], sources[block] @ targets
        if is_uneven:
            rough /= light[x, None] + light
        each = np.arange(len(x))
        rough[each, x] = rough[each, barred[block]] = np.inf
        y = rough.argmin(axis=1)
        costs = squares((centers[x] - centers[y]) / scale) / (lightness[x] + lightness[y])
        are_rivals = rough < (costs * (1 + error)).astype(np.float32)[:, None]
        are_rivals[each, y] = False
        unsure = np.flatnonzero(are_rivals.any(axis=1))
        if len(unsure):
            are_rivals[unsure, y[unsure]] = True
            x, rivals = x[unsure], np.flatnonzero(are_rivals.any(axis=0))
            exact = cdist(centers[x], centers.take(rivals, axis=0), "sqeuclidean")
            exact /= lightness[x, None] + lightness[rivals]
            y[unsure] = rivals[
                np.where(are_rivals.take(rivals, axis=1)[unsure], exact, np.inf).argmin(axis=1)
            ]
        return y

    return np.concatenate(list(in_threads(search, slices(len(asking), max(16, BLOCK // len(centers))))))
