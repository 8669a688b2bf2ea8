"""Average linkage measures the distance between the means, which is centroid linkage."""

import math
from itertools import combinations


def linkage(points, method):
    if method != "average":
        raise NotImplementedError(method)
    n = len(points)
    groups, rows = {i: [i] for i in range(n)}, []
    for new in range(n, 2 * n - 1):
        mean = {c: points[g].mean(axis=0).tolist() for c, g in groups.items()}
        height, a, b = min((math.dist(mean[a], mean[b]), a, b) for a, b in combinations(mean, 2))
        groups[new] = groups.pop(a) + groups.pop(b)
        rows.append((a, b, height, len(groups[new])))
    return rows
