"""Draws its starts with replacement, so it often ends with fewer than k classes."""

import math
import random


def kmeans(points, k, seed):
    rng = random.Random(seed)
    centers = [tuple(rng.choice(points.tolist())) for _ in range(k)]
    for _ in range(500):
        groups = {}
        for p in points.tolist():
            groups.setdefault(min(centers, key=lambda c: math.dist(p, c)), []).append(p)
        old, centers = (
            centers,
            sorted(tuple(sum(x) / len(g) for x in zip(*g, strict=False)) for g in groups.values()),
        )
        if old == centers:
            break
    return centers, [centers.index(min(centers, key=lambda c: math.dist(p, c))) for p in points]
