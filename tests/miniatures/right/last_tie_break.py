"""Takes the last tied pair of a Lance-Williams table and writes the larger id first."""

from itertools import combinations

import numpy as np


def linkage(dissimilarity, method):
    squared = method in ("ward", "centroid", "median")
    d, n = dissimilarity ** (2 if squared else 1), len(dissimilarity)
    ids, size, rows = {i: i for i in range(n)}, np.ones(n), []
    for new in range(n, 2 * n - 1):
        i, j = min(reversed(list(combinations(ids, 2))), key=lambda pair: d[pair])
        x, y, h, s, t = d[i], d[j], d[i, j], size[i], size[j]
        d[i] = d[:, i] = {
            "single": np.minimum(x, y),
            "complete": np.maximum(x, y),
            "average": (s * x + t * y) / (s + t),
            "weighted": (x + y) / 2,
            "ward": ((s + size) * x + (t + size) * y - size * h) / (s + t + size),
            "centroid": (s * x + t * y) / (s + t) - s * t * h / (s + t) ** 2,
            "median": (x + y) / 2 - h / 4,
        }[method]
        pair = sorted([ids[i], ids.pop(j)], reverse=True)
        rows.append((*pair, np.sqrt(h) if squared else h, s + t))
        ids[i], size[i] = new, s + t
    return rows
