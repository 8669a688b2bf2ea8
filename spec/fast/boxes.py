"""The points in boxes of about equal counts, so that whole boxes can be passed over."""

from typing import Any

import numpy as np

from ..core.arrays import Booleans, Floats, Integers
from . import tuning
from .tiles import Tiles

MIXED, EMPTY = -1, -2


def kd_tree(points: Floats) -> Any:
    from scipy.spatial import KDTree

    return KDTree(points, balanced_tree=False)


class Boxes:
    """`order` lists the points box by box. With no coordinates, every box is near every other."""

    def __init__(self, tiles: Tiles, bound: float) -> None:
        from scipy.spatial import KDTree

        self.norm, placed = tiles.space.norm, tiles.placed
        self.bound, self.known = bound, dict[int, Integers]()
        self.order = KDTree(placed).indices if self.norm else np.arange(len(placed))
        self.starts = np.array(_halved(0, len(placed)))
        self.members = np.split(self.order, self.starts[1:])
        self.lows = np.minimum.reduceat(placed[self.order], self.starts).T.copy()
        self.highs = np.maximum.reduceat(placed[self.order], self.starts).T.copy()

    def near(self, box: int) -> Integers:
        """The boxes that may hold a point within the bound of this one, the nearest first."""
        if self.norm is None:
            return np.arange(len(self.starts))
        if box in self.known:
            return self.known[box]
        sides = np.maximum(self.lows - self.highs[:, box, None], self.lows[:, box, None] - self.highs)
        gaps = np.linalg.norm(sides.clip(min=0), self.norm.power, axis=0)
        gaps = gaps**2 if self.norm.is_squared else gaps
        gaps[box] = -np.inf
        close = np.flatnonzero(gaps <= self.bound)
        close = close[np.argsort(gaps[close])]
        if len(close) <= tuning.BAND:  # so that these lists take no more room than the points
            self.known[box] = close
        return close

    def speakers(self, chosen: Booleans, groups: Integers) -> Integers:
        """For each box, one of its chosen points if they are all in one group. Otherwise MIXED or EMPTY."""
        last = np.maximum.reduceat(np.where(chosen[self.order], self.order, EMPTY), self.starts)
        expected = groups[last.clip(min=0)].repeat([len(members) for members in self.members])
        is_mixed = np.logical_or.reduceat(chosen[self.order] & (groups[self.order] != expected), self.starts)
        return np.where(is_mixed, MIXED, last)


def _halved(start: int, stop: int) -> list[int]:
    """Where each box starts. The k-d tree halves its points in the same way."""
    if stop - start <= tuning.BAND:
        return [start]
    return _halved(start, (start + stop) // 2) + _halved((start + stop) // 2, stop)
