"""Joins the nearest leader strictly inside the radius, and uses negative labels."""

import math


def leader(points, radius, metric="euclidean"):
    def distance(p, q):
        return sum(abs(p - q)) if metric == "manhattan" else math.dist(p, q)

    leaders, labels = {}, []
    for p in points:
        gap, label = min(((distance(p, q), name) for name, q in leaders.items()), default=(math.inf, None))
        if not gap < radius:
            label = -1 - len(leaders)
            leaders[label] = p
        labels.append(label)
    return labels
