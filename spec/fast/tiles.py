"""Any rectangle of the table of dissimilarities, made on demand."""

import numpy as np

from ..core.arrays import Floats, Integers
from ..core.space import Space
from .bands import from_differences


class Tiles:
    def __init__(self, space: Space) -> None:
        self.space = space
        self.placed = space.norm.place(space.data) if space.norm else np.empty((space.n, 0))

    def between(self, rows: Integers, columns: Integers) -> Floats:
        if (norm := self.space.norm) is None:
            return self.space.between(rows, columns)
        lengths = from_differences(self.placed[rows], self.placed[columns], norm.power)
        return np.square(lengths, out=lengths) if norm.is_squared else lengths

    def rows(self, rows: slice) -> Floats:
        """Whole rows, which the caller must not change."""
        if not self.space.has_points and self.space.data.ndim == 2:
            return self.space.data[rows]
        everyone = np.arange(self.space.n)
        return self.between(everyone[rows], everyone)
