"""Runs the nearest-neighbor chain for centroid linkage, which is not reducible."""

import math


def linkage(points, method):
    if method != "centroid":
        raise NotImplementedError(method)
    n = len(points)
    center, size, chain, rows = dict(enumerate(points)), [1] * n, [], []
    while len(center) > 1:
        chain = [c for c in chain if c in center] or [min(center)]
        a = chain[-1]
        others = [c for c in chain[-2:-1] + list(center) if c != a]
        b = min(others, key=lambda c: math.dist(center[a], center[c]))
        if b not in chain:
            chain.append(b)
            continue
        g, h = center.pop(a), center.pop(b)
        center[len(size)] = (size[a] * g + size[b] * h) / (size[a] + size[b])
        size.append(size[a] + size[b])
        rows.append((a, b, math.dist(g, h), size[-1]))
    return rows
