"""k-means by Lloyd's iteration."""

import numpy as np
from numpy.typing import ArrayLike

from ...spec.core.arrays import Floats, Integers
from .centers import assign, means
from .hamerly import approach_rest
from .objects import as_masses, as_points, squares

SMALL = 1 << 20  # differences an iteration, up to which no shortcut pays


def kmeans(
    points: ArrayLike,
    centers: ArrayLike | None = None,
    k: int | None = None,
    seed: int | None = None,
    weights: ArrayLike | None = None,
) -> tuple[Floats, Integers, float]:
    """Centers, labels and mean inertia, from the given centers or from k drawn ones."""
    points = as_points(points)
    masses = as_masses(weights, len(points))
    if centers is not None:
        centers = as_points(centers)
    elif k is not None:
        centers = _spread_starts(points, masses, k, np.random.default_rng(seed))
    else:
        raise ValueError("give either centers= or k=")
    if points.size * len(centers) > SMALL:
        centers = approach_rest(points, masses, centers)
    seen, labels = set(), assign(points, centers)
    while (state := labels.tobytes()) not in seen:  # rounding could make a tie swing for ever
        seen.add(state)
        centers = means(points, labels, masses, centers)
        labels = assign(points, centers)
    return centers, labels, float(masses @ squares(points - centers[labels])) / len(points)


def _spread_starts(points: Floats, masses: Floats, k: int, random: np.random.Generator) -> Floats:
    """k-means++: a point is drawn in proportion to its squared distance from the starts so far."""
    starts, gaps, odds = [], np.full(len(points), np.inf), masses
    while len(starts) < k and odds.any():
        starts.append(points[random.choice(len(points), p=odds / odds.sum())])
        gaps = np.minimum(gaps, squares(points - starts[-1]))
        odds = masses * gaps
    return np.array(starts)
