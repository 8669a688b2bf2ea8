"""Recomputes everything in plain Python, with the root of the added sum of squares as Ward's height."""

import math
from itertools import combinations


def _between(xs, ys, method):
    if method in ("ward", "centroid"):
        pairs = len(xs) * len(ys)
        gap = math.hypot(*(math.fsum(x[c] - y[c] for x in xs for y in ys) / pairs for c in range(len(xs[0]))))
        return gap * math.sqrt(pairs / (len(xs) + len(ys))) if method == "ward" else gap
    if method not in ("single", "complete", "average"):
        raise NotImplementedError(method)
    across = [math.dist(x, y) for x in xs for y in ys]
    return {"single": min(across), "complete": max(across), "average": sum(across) / len(across)}[method]


def class_dissimilarity(points, a, b, method):
    return _between(points[a].tolist(), points[b].tolist(), method)


def linkage(points, method):
    groups, rows = {i: [p] for i, p in enumerate(points.tolist())}, []
    while len(groups) > 1:
        height, a, b = min((_between(groups[a], groups[b], method), a, b) for a, b in combinations(groups, 2))
        union = groups.pop(a) + groups.pop(b)
        groups[len(points) + len(rows)] = union
        rows.append([a, b, height, len(union)])
    return rows
