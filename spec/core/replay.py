"""Following a given table of merges on the table of dissimilarities, and what that shows."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Floats, first
from .conventions import Scale
from .method import Method
from .space import Space
from .stage import Stage
from .tolerance import Tolerance


class Closer(NamedTuple):
    """Clusters `a` and `b` are both alive at `row`, and closer than the pair that it merges."""

    row: int
    a: int
    b: int
    length: float


class Replay(NamedTuple):
    """The true dissimilarity of each row's pair, up to the first row that takes a wrong one."""

    lengths: Floats
    margins: Floats
    closer: Closer | None

    def first_wrong_height(self, heights: Floats, rounding: ArrayLike, scale: Scale) -> int | None:
        """The first row whose height is not its dissimilarity, written on this scale."""
        known, n = len(self.lengths), len(heights) + 1
        too_low = np.add(heights, rounding)[:known] < scale(self.lengths - self.margins, n)
        too_high = np.subtract(heights, rounding)[:known] > scale(self.lengths + self.margins, n)
        at = first(too_low | too_high)
        return at[0] if at else None


class CurrentClusters:
    """The clusters at one step, numbered as in a table of merges. Ties within rounding count as ties."""

    def __init__(self, space: Space, method: Method, tolerance: Tolerance) -> None:
        self.stage = Stage(space, method, tolerance)
        self.slot_of, self.cluster_in = list(range(space.n)), list(range(space.n))
        self.lengths: list[float] = []
        self.margins: list[float] = []

    def closer_than(self, a: int, b: int) -> Closer | None:
        """Measure a and b. Give the closest pair, if it is surely closer than they are."""
        stage, slots = self.stage, (self.slot_of[a], self.slot_of[b])
        self.lengths.append(stage.table[slots])
        self.margins.append(stage.margin(*slots))
        at_least = self.lengths[-1] - self.margins[-1]
        if stage.table.min() >= at_least:  # margins only add to the table, so most rows skip them
            return None
        these, those, at_most = stage.closest()
        if at_most.min() >= at_least:
            return None
        c, d = these[at_most.argmin()], those[at_most.argmin()]
        return Closer(len(self.lengths) - 1, self.cluster_in[c], self.cluster_in[d], stage.table[c, d])

    def merge(self, a: int, b: int) -> None:
        """Replace a and b by their union, whose dissimilarities come from the Lance–Williams rule."""
        slot = self.slot_of[a]
        self.stage.merge(slot, self.slot_of[b])
        self.cluster_in[slot] = len(self.slot_of)
        self.slot_of.append(slot)

    def so_far(self, closer: Closer | None = None) -> Replay:
        return Replay(np.array(self.lengths), np.array(self.margins), closer)
