"""Reads a zero dissimilarity as a missing edge."""

import numpy as np


def find(parent, i):
    while parent[i] != i:
        i = parent[i]
    return i


def spanning_tree(dissimilarity):
    n = len(dissimilarity)
    parent, tree = list(range(n)), []
    for length, i, j in sorted(
        (dissimilarity[i, j], i, j) for i, j in zip(*np.nonzero(dissimilarity), strict=False)
    ):
        if find(parent, i) != find(parent, j):
            parent[find(parent, i)] = find(parent, j)
            tree.append((i, j, length))
    return tree
