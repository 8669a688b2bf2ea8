"""Prim's algorithm on a table."""

import numpy as np

from ..core.arrays import Floats, Integers


def prim_order(table: Floats) -> tuple[Integers, Floats]:
    """The points in the order in which Prim's tree reaches them, and the edges by which it does."""
    n = len(table)
    order, lengths = np.zeros(n, dtype=np.intp), np.empty(n - 1)
    gap, reached = np.full(n, np.inf), np.zeros(n)
    for step in range(1, n):
        reached[order[step - 1]] = np.inf
        np.maximum(np.minimum(gap, table[order[step - 1]], out=gap), reached, out=gap)
        order[step] = gap.argmin()
        lengths[step - 1] = gap[order[step]]
    return order, lengths
