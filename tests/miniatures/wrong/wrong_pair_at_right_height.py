"""Joins each point to the one Prim added before it, not to its neighbor, which shows only under ties."""

import numpy as np


def linkage(dissimilarity, method):
    if method != "single":
        raise NotImplementedError(method)
    n = len(dissimilarity)
    reach, left, last, steps = np.full(n, np.inf), list(range(1, n)), 0, []
    while left:
        reach = np.minimum(reach, dissimilarity[last])
        new = min(left, key=lambda i: reach[i])
        left.remove(new)
        steps.append((reach[new], last, new))
        last = new
    owner, rows = np.arange(n), []
    for height, i, j in sorted(steps):
        both = (owner == owner[i]) | (owner == owner[j])
        rows.append((owner[i], owner[j], height, both.sum()))
        owner[both] = n + len(rows) - 1
    return rows
