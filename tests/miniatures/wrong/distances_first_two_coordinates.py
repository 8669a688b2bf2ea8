"""Ignores every coordinate after the second."""

import math


def distances(points, metric="euclidean"):
    def between(p, q):
        gaps = [abs(u - v) for u, v in zip(p[:2], q[:2], strict=False)]
        return sum(gaps) if metric == "manhattan" else math.hypot(*gaps)

    return [[between(p, q) for q in points] for p in points]
