"""Union-find: the classes that edges make, as they are added in order."""

import numpy as np

from ...spec.core.arrays import Floats, Integers


def merges_of_edges(ends: Integers, lengths: Floats) -> Floats:
    """Rows (a, b, height, size), from the edges of a tree, shortest first."""
    n = len(ends) + 1
    parents, sizes, lefts, rights = list(range(2 * n - 1)), [1] * n, [], []
    for made, a, b in zip(range(n, 2 * n - 1), *ends.T.tolist(), strict=True):
        # Every class met on the way up is about to lie inside the new one.
        while (above := parents[a]) != a:
            parents[a], a = made, above
        while (above := parents[b]) != b:
            parents[b], b = made, above
        parents[a] = parents[b] = made
        sizes.append(sizes[a] + sizes[b])
        lefts.append(a)
        rights.append(b)
    return np.column_stack([lefts, rights, lengths, sizes[n:]])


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
