"""Prim's algorithm on coordinates, compiled: each pair is measured once. Best with many columns."""

import numpy as np

from ...spec.core.arrays import Floats, Integers
from ...spec.fast.compiled import compiled


@compiled
def prim_on_points(points: Floats, power: float) -> Integers:
    """The ends of a minimum spanning tree's edges, in the norm of power 1, 2 or infinity."""
    n = len(points)
    # The points that are outside the tree fill the first slots, and the newest of the tree comes next.
    columns, owners, parents = points.T.copy(), np.arange(n), np.zeros(n, np.intp)
    gaps, lengths, ends = np.full(n, np.inf), np.empty(n), np.empty((n - 1, 2), np.intp)
    for newest in range(n - 1, 0, -1):
        _measure(lengths[:newest], columns, newest, power)
        parent = owners[newest]
        for y in range(newest):
            parents[y] = parent if lengths[y] < gaps[y] else parents[y]
            gaps[y] = min(gaps[y], lengths[y])
        nearest, last = _place_of_least(gaps[:newest]), newest - 1
        ends[last, 0], ends[last, 1] = parents[nearest], owners[nearest]
        gaps[nearest], parents[nearest] = gaps[last], parents[last]
        owners[nearest], owners[last] = owners[last], owners[nearest]
        for column in columns:
            column[nearest], column[last] = column[last], column[nearest]
    return ends


@compiled
def _measure(lengths: Floats, columns: Floats, x: int, power: float) -> None:
    """From point x to the first points. Euclidean lengths stay squared, which changes no order."""
    lengths[:] = 0
    for axis in range(len(columns)):
        column, own = columns[axis], columns[axis, x]
        for y in range(len(lengths)):
            side = abs(column[y] - own)
            if power == np.inf:
                lengths[y] = max(lengths[y], side)
            else:
                lengths[y] += side * side if power == 2 else side


@compiled
def _place_of_least(gaps: Floats) -> int:
    """Like `argmin`, but faster: the bits of positive numbers sort as they do, and compare many at a time."""
    bits = gaps.view(np.int64)
    least, place = bits[0], 0
    for y in range(len(bits)):
        least = min(least, bits[y])
    for y in range(len(bits)):
        place = max(place, y if bits[y] == least else 0)
    return place
