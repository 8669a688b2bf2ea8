"""Search a table for a triangle whose longest side stands alone."""

import numpy as np

from ..core.arrays import Floats, first
from ..core.tolerance import Tolerance
from . import tuning
from .prim import prim_order
from .threads import slices


def broken_isosceles(table: Floats, tolerance: Tolerance, floor: float) -> tuple[int, int, int] | None:
    """Points x, y, z with d(x,y) above both d(x,z) and d(z,y).

    A table is ultrametric exactly when it equals its subdominant, so only entries above that are suspect.
    In Prim's order, the first suspect is all but sure to be guilty.
    """
    n, (order, steps) = len(table), prim_order(table)
    subdominant = np.zeros(n)  # from the latest point to those before it
    for block in slices(n, tuning.BLOCK // n):
        these, those = order[block], order[: block.stop]
        bounds = np.full((len(these), len(those)), np.inf)
        for place, row in enumerate(bounds, start=block.start):
            if place:
                row[:place] = np.maximum(subdominant[:place], steps[place - 1], out=subdominant[:place])
        suspects = tolerance.exceeds(table[these].take(those, axis=1), bounds, floor)
        for place in np.flatnonzero(suspects.any(axis=1)):
            x, others = these[place], those[suspects[place]]
            for ys in (others[some] for some in slices(len(others), tuning.BLOCK // n)):
                if at := first(
                    tolerance.exceeds(table[x, ys, None], np.maximum(table[x], table[:, ys].T), floor)
                ):
                    return int(x), int(ys[at[0]]), at[1]
    return None
