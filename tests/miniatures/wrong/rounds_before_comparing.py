"""Rounds dissimilarities to three decimals when it looks for the closest pair."""

import math
from itertools import combinations


def linkage(points, method):
    if method != "complete":
        raise NotImplementedError(method)
    n = len(points)
    groups, rows = {i: [tuple(p)] for i, p in enumerate(points)}, []

    def diameter(a, b):
        return max(math.dist(p, q) for p in groups[a] for q in groups[b])

    for new in range(n, 2 * n - 1):
        a, b = min(combinations(groups, 2), key=lambda pair: round(diameter(*pair), 3))
        rows.append((a, b, diameter(a, b), len(groups[a]) + len(groups[b])))
        groups[new] = groups.pop(a) + groups.pop(b)
    return rows
