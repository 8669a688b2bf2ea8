"""Many Euclidean distances at once, from |x|² + |y|² − 2x·y."""

import numpy as np

from ...spec.core.arrays import Floats, Integers
from .objects import squares

TRUSTED = 2.0**-10  # a result above this part of |x|² keeps about 12 digits


class Products:
    """Points made ready for one matrix product to give squared distances to them."""

    def __init__(self, points: Floats) -> None:
        self.points = points
        self.origin = np.median(points[:: 1 + len(points) // 100], axis=0)
        self.lifted = np.ones((len(points), points.shape[1] + 2))
        self.lifted[:, -1] = squares(np.subtract(points, self.origin, out=self.lifted[:, :-2]))

    def squares_from(self, sources: Floats, chosen: Integers) -> Floats:
        """A row for each source, and a column for each chosen point."""
        moved = sources - self.origin
        own = squares(moved)[:, None]
        targets = self.lifted.take(chosen, axis=0)
        table = np.hstack([-2 * moved, own, np.ones_like(own)]) @ targets.T
        if (table.min(axis=1, keepdims=True) < TRUSTED * own).any():
            from scipy.spatial.distance import cdist

            cancelled = np.flatnonzero((table < TRUSTED * own).any(axis=0))
            table[:, cancelled] = cdist(sources, self.points[chosen[cancelled]], "sqeuclidean")
        return table
