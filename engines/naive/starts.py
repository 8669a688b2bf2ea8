"""Drawing the starts of k-means, one after the other."""

import math
import random

from numpy.typing import ArrayLike

from ...spec.core.arrays import Floats
from .tables import cloud


def kmeans_starts(points: ArrayLike, k: int, seed: int = 0, method: str = "random") -> Floats:
    rows, generator = cloud(points).tolist(), random.Random(seed)
    if method == "random":
        return cloud(generator.sample(rows, k))
    starts = [generator.choice(rows)]
    while len(starts) < k:
        odds = [min(math.dist(x, start) for start in starts) ** 2 for x in rows]
        starts += generator.choices(rows, odds)
    return cloud(starts)
