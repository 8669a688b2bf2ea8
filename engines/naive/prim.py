"""Prim's minimum spanning tree, and the ultrametric and the hierarchy that it gives."""

import numpy as np
from numpy.typing import ArrayLike

from ...spec.core.arrays import Floats
from .tables import table_of

Edge = tuple[int, int, float]


def spanning_tree(
    points: ArrayLike | None = None, dissimilarity: ArrayLike | None = None, metric: str = "euclidean"
) -> list[Edge]:
    """Grow a tree from point 0. Each edge is (inside, outside, length), in the order taken."""
    d = table_of(points, dissimilarity, metric).tolist()
    inside, outside, edges = [0], list(range(1, len(d))), []
    while outside:
        length, x, y = min((d[x][y], x, y) for x in inside for y in outside)
        edges.append((x, y, length))
        inside.append(y)
        outside.remove(y)
    return edges


def subdominant(
    points: ArrayLike | None = None, dissimilarity: ArrayLike | None = None, metric: str = "euclidean"
) -> Floats:
    """The largest step along the tree. The path to a new point ends with the edge that brought it."""
    edges = spanning_tree(points, dissimilarity, metric)
    inside, u = [0], np.zeros((len(edges) + 1,) * 2)
    for x, y, length in edges:
        for z in inside:
            u[z, y] = u[y, z] = max(u[z, x], length)
        inside.append(y)
    return u


def divisive_method(
    points: ArrayLike | None = None, dissimilarity: ArrayLike | None = None, metric: str = "euclidean"
) -> list[tuple[Edge, list[int], list[int]]]:
    """Remove the longest edge again and again. Its length indexes the cluster that it splits in two."""
    edges = sorted(spanning_tree(points, dissimilarity, metric), key=lambda edge: edge[2])
    splits = []
    while edges:
        longest = edges.pop()
        splits.append((longest, _connected(longest[0], edges), _connected(longest[1], edges)))
    return splits


def _connected(start: int, edges: list[Edge]) -> list[int]:
    reached = {start}
    while leaving := [(x, y) for x, y, _ in edges if (x in reached) != (y in reached)]:
        reached.update(*leaving)
    return sorted(reached)
