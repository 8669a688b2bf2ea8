"""Starts the search for the closest pair at 1000 instead of infinity."""

import math
from itertools import combinations


def linkage(points, method):
    if method not in ("single", "complete"):
        raise NotImplementedError(method)
    link = min if method == "single" else max
    clusters = {i: [p] for i, p in enumerate(points.tolist())}
    result = []
    while len(clusters) > 1:
        best = 1000
        first, second = list(clusters)[:2]
        for a, b in combinations(clusters, 2):
            dist = link(math.dist(p, q) for p in clusters[a] for q in clusters[b])
            if dist < best:
                best, first, second = dist, a, b
        merged = clusters.pop(first) + clusters.pop(second)
        clusters[len(points) + len(result)] = merged
        result.append([first, second, best, len(merged)])
    return result
