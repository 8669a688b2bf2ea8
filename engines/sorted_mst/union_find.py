"""Union-find: the classes that edges make, as they are added in order."""

import numpy as np

from ...spec.core.arrays import Floats, Integers
from ...spec.fast.compiled import compiled_if_long


@compiled_if_long
def merges_of_edges(ends: Integers, lengths: Floats) -> Floats:
    """Rows (a, b, height, size), from the edges of a tree, shortest first."""
    n = len(ends) + 1
    parents, sizes, merges = np.arange(2 * n - 1), np.ones(2 * n - 1), np.empty((n - 1, 4))
    for row in range(n - 1):
        made, sizes[n + row] = n + row, 0
        for side in range(2):
            node = ends[row, side]
            while parents[node] != node:  # every cluster on the way up is about to lie inside the new one
                parents[node], node = made, parents[node]
            parents[node], merges[row, side] = made, node
            sizes[made] += sizes[node]
        merges[row, 2], merges[row, 3] = lengths[row], sizes[made]
    return merges


def roots(parents: Integers) -> Integers:
    """Find for every node at once: each pass halves every path."""
    while not np.array_equal(above := parents[parents], parents):
        parents = above
    return parents


def follow_exits(leads_to: Integers) -> Integers:
    """Each node leads to another, and so into a cycle. Name it by that cycle's least node.

    The edges of a cycle are all equally long, so a tree may leave out any one of them.
    """
    least = np.arange(len(leads_to))
    for _ in range(len(leads_to).bit_length()):
        least, leads_to = np.minimum(least, least[leads_to]), leads_to[leads_to]
    return least[leads_to]
