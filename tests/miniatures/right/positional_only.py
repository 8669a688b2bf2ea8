"""Takes positional-only parameters in its own order, with the running sum of squares as Ward's height."""

import math
from itertools import combinations

import numpy as np


def distances(metric, points, /):
    return np.linalg.norm(points[:, None] - points, ord={"euclidean": 2, "manhattan": 1}[metric], axis=2)


def partition_count(k, n, /):
    row = [1] + [0] * k
    for _ in range(n):
        row = [0] + [j * row[j] + row[j - 1] for j in range(1, k + 1)]
    return row[k]


def linkage(method, points, /):
    if method != "ward":
        raise NotImplementedError(method)
    n = len(points)
    live, rows, within = {i: (1, p) for i, p in enumerate(points - points[0])}, [], 0.0
    for new in range(n, 2 * n - 1):
        loss, a, b = min(
            (s * t / (s + t) * math.dist(g, h) ** 2, a, b)
            for (a, (s, g)), (b, (t, h)) in combinations(live.items(), 2)
        )
        (s, g), (t, h) = live.pop(a), live.pop(b)
        live[new] = s + t, g + (h - g) * t / (s + t)
        within += loss
        rows.append((a, b, within, s + t))
    return tuple(rows)
