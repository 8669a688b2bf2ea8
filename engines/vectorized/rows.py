"""Compiled loops over one row of dissimilarities."""

import numpy as np

from ...spec.core.arrays import Floats
from ...spec.fast.compiled import compiled


@compiled
def fill_with_squares(row: Floats, columns: Floats, x: int) -> None:
    """The squared distances from point x to the first points. `columns` has one row for each axis."""
    row[:] = 0
    for axis in range(len(columns)):
        column, own = columns[axis], columns[axis, x]
        for y in range(len(row)):
            row[y] += (column[y] - own) ** 2


@compiled
def fill_with_distances(row: Floats, columns: Floats, x: int, is_manhattan: bool) -> None:
    if is_manhattan:
        row[:] = 0
        for axis in range(len(columns)):
            column, own = columns[axis], columns[axis, x]
            for y in range(len(row)):
                row[y] += abs(column[y] - own)
    else:
        fill_with_squares(row, columns, x)
        for y in range(len(row)):
            row[y] = np.sqrt(row[y])


@compiled
def place_of_least(row: Floats) -> int:
    """Like `argmin`, but faster: the bits of positive numbers sort as they do, and compare many at a time."""
    bits = row.view(np.int64)
    least, place = bits[0], 0
    for y in range(len(bits)):
        least = min(least, bits[y])
    for y in range(len(bits)):
        place = max(place, y if bits[y] == least else 0)
    return place


@compiled
def require_finite(least: float) -> float:
    """If nothing is nearer than infinity, a cluster may have been given itself as its nearest."""
    if not least < np.inf:
        raise ValueError("every dissimilarity must be finite")
    return least
