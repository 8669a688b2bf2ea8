"""k-means by Lloyd's iteration."""

import numpy as np
from numpy.typing import ArrayLike

from ...spec.core.arrays import Floats, Integers
from .centers import assign, means
from .objects import as_masses, as_points, squares
from .starts import spread_starts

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
        if len(centers.T) != len(points.T):
            raise ValueError(f"the centers have {len(centers.T)} columns, not {len(points.T)}")
    elif k is not None:
        centers = spread_starts(points, masses, k, np.random.default_rng(seed))
    else:
        raise ValueError("give either centers= or k=")
    if points.size * len(centers) > SMALL:
        from .hamerly import approach_rest

        centers, labels = approach_rest(points, masses, centers)
    else:
        labels = assign(points, centers)
    seen = set()
    while (state := labels.tobytes()) not in seen:  # rounding could make a tie swing for ever
        seen.add(state)
        centers = means(points, labels, masses, centers)
        labels = assign(points, centers)
    return centers, labels, float(masses @ squares(points - centers.take(labels, axis=0))) / len(points)
