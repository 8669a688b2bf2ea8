"""Search a table for a triangle whose long side exceeds the two others."""

import numpy as np

from ..core.arrays import Floats, first
from ..core.tolerance import Tolerance
from . import tuning
from .threads import in_threads, slices


def broken_triangle(table: Floats, tolerance: Tolerance, floor: float) -> tuple[int, int, int] | None:
    """Points x, y, z with d(x,y) above d(x,z) + d(z,y).

    Only the shortest way from x to y matters. A symmetric table needs it for y ≥ x alone.
    """
    n, is_symmetric = len(table), np.array_equal(table, table.T)
    width = max(1, min(n, tuning.BLOCK // 2 // n))

    def search(ys: slice) -> tuple[int, int, int] | None:
        arrivals, departures = np.ascontiguousarray(table[:, ys].T), table[: ys.stop if is_symmetric else n]
        blocks = slices(len(departures), tuning.BLOCK // 2 // arrivals.size)
        ways, stopovers = np.empty((blocks[0].stop, *arrivals.shape)), []
        for xs in blocks:
            stopovers.append(
                np.add(departures[xs, None], arrivals, out=ways[: xs.stop - xs.start]).argmin(axis=2)
            )
        z = np.vstack(stopovers)
        shortest = np.take_along_axis(departures, z, axis=1) + arrivals[np.arange(len(arrivals)), z]
        at = first(tolerance.exceeds(departures[:, ys], shortest, floor))
        return (at[0], ys.start + at[1], int(z[at])) if at else None

    return next(filter(None, in_threads(search, slices(n, width))), None)
