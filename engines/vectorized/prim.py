"""Prim's spanning tree, grown by the shortest edge that leaves it."""

import numpy as np
from numpy.typing import ArrayLike

from ...spec.core.arrays import Floats
from ...spec.fast.memory import require_tables
from .objects import Objects


def spanning_tree(
    points: ArrayLike | None = None, dissimilarity: ArrayLike | None = None, metric: str = "euclidean"
) -> Floats:
    """Rows (i, j, length), where j is the object that the edge adds to the tree."""
    return grow_tree(Objects(points, dissimilarity, metric))


def subdominant(
    points: ArrayLike | None = None, dissimilarity: ArrayLike | None = None, metric: str = "euclidean"
) -> Floats:
    """The longest edge on the tree's path between any two objects."""
    objects = Objects(points, dissimilarity, metric)
    require_tables(objects.n)
    edges, table = grow_tree(objects), np.zeros((objects.n, objects.n))
    reached = np.append(0, edges[:, 1]).astype(np.intp)
    for count, (parent, child, length) in enumerate(edges, start=1):
        inside = reached[:count]
        table[int(child), inside] = table[inside, int(child)] = np.maximum(table[int(parent), inside], length)
    return table


def grow_tree(objects: Objects) -> Floats:
    edges, newest = np.empty((objects.n - 1, 3)), 0
    outside = np.arange(1, objects.n)
    gaps, parents = np.full(len(outside), np.inf), np.zeros_like(outside)
    for edge in edges:
        lengths = objects.between([newest], outside)[0]
        parents[lengths < gaps] = newest
        nearest = np.minimum(gaps, lengths, out=gaps).argmin()
        newest = outside[nearest]
        edge[:] = parents[nearest], newest, gaps[nearest]
        outside[nearest], gaps[nearest], parents[nearest] = outside[-1], gaps[-1], parents[-1]
        outside, gaps, parents = outside[:-1], gaps[:-1], parents[:-1]
    return edges
