"""Many Euclidean distances at once, from |x|² + |y|² − 2x·y."""

from typing import Any

import numpy as np

from ...spec.core.arrays import Floats
from .objects import squares

TRUSTED = 2.0**-10  # a result above this part of |x|² keeps about 12 digits


class Products:
    """Points made ready for one matrix product to give squared distances to them."""

    def __init__(self, points: Floats) -> None:
        self.points = points
        self.origin = np.median(points[:: 1 + len(points) // 100], axis=0)
        self.lifted = np.ones((len(points), points.shape[1] + 2))
        self.lifted[:, -1] = squares(np.subtract(points, self.origin, out=self.lifted[:, :-2]))

    def squares_from(self, sources: Floats, chosen: Any = None, out: Floats | None = None) -> Floats:
        """A row for each source, and a column for each point or each chosen one."""
        moved = sources - self.origin
        own = squares(moved)[:, None]
        targets = self.lifted if chosen is None else self.lifted.take(chosen, axis=0)
        table = np.matmul(np.hstack([-2 * moved, own, np.ones_like(own)]), targets.T, out=out)
        if (table.min(axis=1, keepdims=True) < TRUSTED * own).any():
            from scipy.spatial.distance import cdist

            cancelled = np.flatnonzero((table < TRUSTED * own).any(axis=0))
            again = self.points[cancelled if chosen is None else chosen[cancelled]]
            table[:, cancelled] = cdist(sources, again, "sqeuclidean")
        return table
