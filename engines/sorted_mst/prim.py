"""Prim's algorithm, which asks for one row of dissimilarities at a time."""

from collections.abc import Callable

import numpy as np

from ...spec.arrays import Floats, Integers


def prim(n: int, row: Callable[[int], Floats]) -> Integers:
    """The ends of a minimum spanning tree's edges."""
    gaps, parents, outside, newest = np.full(n, np.inf), np.zeros(n, dtype=np.intp), np.ones(n, dtype=bool), 0
    for _ in range(n - 1):
        outside[newest], gaps[newest], lengths = False, np.inf, row(newest)
        closer = (lengths < gaps) & outside
        gaps[closer], parents[closer] = lengths[closer], newest
        newest = int(gaps.argmin())
    return np.column_stack([parents[1:], np.arange(1, n)])
