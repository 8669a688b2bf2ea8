"""Drawing the starts of k-means."""

import numpy as np
from numpy.typing import ArrayLike

from ...spec.core.arrays import Floats
from .objects import as_points, squares


def kmeans_starts(points: ArrayLike, k: int, seed: int | None = None, method: str = "random") -> Floats:
    points, random = as_points(points), np.random.default_rng(seed)
    if method == "random":
        return points[random.choice(len(points), k, replace=False)]
    if method != "k-means++":
        raise ValueError(f"unknown method {method!r}: choose random or k-means++")
    return spread_starts(points, np.ones(len(points)), k, random)


def spread_starts(points: Floats, masses: Floats, k: int, random: np.random.Generator) -> Floats:
    """k-means++: a point is drawn in proportion to its squared distance from the starts so far."""
    starts, gaps, odds = [], np.full(len(points), np.inf), masses
    while len(starts) < k and odds.any():
        starts.append(points[random.choice(len(points), p=odds / odds.sum())])
        gaps = np.minimum(gaps, squares(points - starts[-1]))
        odds = masses * gaps
    return np.array(starts)
