"""Reports the larger class's size plus one, as if classes grew by one point at a time."""

import math
from itertools import combinations


def linkage(points, method):
    if method != "single":
        raise NotImplementedError(method)
    n = len(points)
    owner, size, rows = list(range(n)), [1] * n, []
    for height, i, j in sorted((math.dist(points[i], points[j]), i, j) for i, j in combinations(range(n), 2)):
        a, b = owner[i], owner[j]
        if a != b:
            owner = [len(size) if c in (a, b) else c for c in owner]
            size.append(max(size[a], size[b]) + 1)
            rows.append([a, b, height, size[-1]])
    return rows
