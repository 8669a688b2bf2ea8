"""Search a table for a triangle whose longest side stands alone."""

import numpy as np

from ..arrays import Floats, first
from ..paths import least_largest_steps
from ..tolerance import Tolerance


def broken_isosceles(table: Floats, tolerance: Tolerance, floor: float) -> tuple[int, int, int] | None:
    """Objects x, y, z with d(x,y) above both d(x,z) and d(z,y).

    A table is ultrametric exactly when it equals its subdominant, so only entries above that are suspect.
    """
    suspects = tolerance.exceeds(table, least_largest_steps(table), floor)
    for x in np.flatnonzero(suspects.any(axis=1)):
        others = np.flatnonzero(suspects[x])
        detours = np.maximum(table[x], table[:, others].T)
        if at := first(tolerance.exceeds(table[x, others, None], detours, floor)):
            return int(x), int(others[at[0]]), at[1]
    return None
