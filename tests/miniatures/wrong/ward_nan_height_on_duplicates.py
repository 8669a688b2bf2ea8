"""Divides by the gap to normalize it, so merging equal points gives a NaN height."""

from itertools import combinations

import numpy as np


def linkage(points, method):
    if method != "ward":
        raise NotImplementedError(method)
    n = len(points)
    live, rows = {i: (1, p) for i, p in enumerate(points)}, []

    def cost(pair):
        (s, g), (t, h) = live[pair[0]], live[pair[1]]
        return s * t / (s + t) * (g - h) @ (g - h)

    for new in range(n, 2 * n - 1):
        a, b = min(combinations(live, 2), key=cost)
        (s, g), (t, h) = live.pop(a), live.pop(b)
        largest = np.abs(g - h).max()
        with np.errstate(invalid="ignore"):
            gap = largest * np.linalg.norm((g - h) / largest)
        rows.append((a, b, gap * np.sqrt(2 * s * t / (s + t)), s + t))
        live[new] = s + t, g + (h - g) * t / (s + t)
    return rows
