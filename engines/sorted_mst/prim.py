"""Prim's algorithm, which asks for one row of dissimilarities at a time."""

import numpy as np

from ...spec.core.arrays import Integers
from ...spec.core.space import Space


def prim(space: Space) -> Integers:
    """The ends of a minimum spanning tree's edges."""
    parents, newest = np.zeros(space.n, dtype=np.intp), 0
    outside, gaps = np.arange(1, space.n), np.full(space.n - 1, np.inf)
    while len(outside):
        lengths = space.distance(newest, outside)
        closer = lengths < gaps
        gaps[closer], parents[outside[closer]] = lengths[closer], newest
        nearest = gaps.argmin()
        newest = outside[nearest]
        outside[1 : nearest + 1], gaps[1 : nearest + 1] = outside[:nearest], gaps[:nearest]
        outside, gaps = outside[1:], gaps[1:]
    return np.column_stack([parents[1:], np.arange(1, space.n)])
