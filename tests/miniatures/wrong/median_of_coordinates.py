"""Median linkage uses the coordinate-wise median of a class instead of its children's midpoint."""

import math
from itertools import combinations

import numpy as np


def linkage(points, method):
    if method not in ("centroid", "median"):
        raise NotImplementedError(method)
    middle = np.median if method == "median" else np.mean
    n = len(points)
    groups, rows = {i: points[[i]] for i in range(n)}, []
    for new in range(n, 2 * n - 1):
        at = {c: middle(x, axis=0) for c, x in groups.items()}
        height, a, b = min((math.dist(at[a], at[b]), a, b) for a, b in combinations(at, 2))
        groups[new] = np.vstack([groups.pop(a), groups.pop(b)])
        rows.append((a, b, height, len(groups[new])))
    return rows
