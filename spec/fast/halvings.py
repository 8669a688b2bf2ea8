"""The ways in which k-means with k = 2 may split a few weighted points."""

import numpy as np

from ..core.arrays import Booleans, Floats, norms

MOST_ENUMERATED = 12  # points, up to which no way is missed
MOST_STARTS = 2000  # pairs of points from which more are sought
ROUNDS = 20


def halvings(points: Floats, weights: Floats, slack: float) -> Booleans:
    """Each row marks one half, in which each point is nearer to its own mean, give or take `slack`.

    The halves that are farthest apart come first, as k-means most often ends there.
    """
    n, points = len(points), points - points[0]
    if n <= MOST_ENUMERATED:
        sides = np.arange(1, 2 ** (n - 1))[:, None] >> np.arange(n) & 1 == 1
    else:
        a, b = (ends[:: 1 + n * n // 2 // MOST_STARTS] for ends in np.triu_indices(n, 1))
        found = [_leads(points, points[a], points[b]) > 0]
        for _ in range(ROUNDS):
            sides = _different(found[-1])
            found.append(_leads(points, *_centers(points, weights, sides)) > 0)
        sides = _different(np.vstack(found))
    inside, outside = _centers(points, weights, sides)
    leads = _leads(points, inside, outside)
    is_stable = (np.where(sides, leads, -leads) >= -slack - 1e-9 * norms(points).max()).all(axis=1)
    gains = (sides @ weights) * (~sides @ weights) * norms(inside - outside) ** 2
    return sides[is_stable][np.argsort(-gains[is_stable])]


def _centers(points: Floats, weights: Floats, sides: Booleans) -> tuple[Floats, Floats]:
    inside, outside = sides * weights, ~sides * weights
    return inside @ points / inside.sum(axis=1)[:, None], outside @ points / outside.sum(axis=1)[:, None]


def _leads(points: Floats, inside: Floats, outside: Floats) -> Floats:
    """For each pair of centers, by how much each point is nearer to the first."""
    return np.column_stack([norms(outside - point) - norms(inside - point) for point in points])


def _different(sides: Booleans) -> Booleans:
    """Each split once, with the first point outside. Neither half is empty."""
    sides = np.unique(sides ^ sides[:, :1], axis=0)
    return sides[sides.any(axis=1)]
