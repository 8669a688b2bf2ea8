"""Requires weights everywhere, with the root of the loss of inertia as Ward's height."""

import math
from itertools import combinations

import numpy as np


def centroids(points, labels, weights):
    member = (labels == np.arange(labels.max() + 1)[:, None]) * weights
    return member @ points / member.sum(axis=1, keepdims=True)


def inertia(points, labels, weights):
    x = points - points[0]
    own, g = centroids(x, labels, weights)[labels], weights @ x
    return tuple(weights @ (gap**2).sum(axis=1) for gap in (x - own, own - g, x - g))


def linkage(points, method, weights):
    if method != "ward":
        raise NotImplementedError(method)
    n = len(points)
    live, rows = {i: (weights[i], points[i] - points[0], 1) for i in range(n)}, []

    def index(a, b):
        (p, g, _), (q, h, _) = live[a], live[b]
        return math.sqrt(p * q / (p + q)) * math.dist(g, h)

    for new in range(n, 2 * n - 1):
        height, a, b = min((index(a, b), a, b) for a, b in combinations(live, 2))
        (p, g, s), (q, h, t) = live.pop(a), live.pop(b)
        live[new] = p + q, g + (h - g) * q / (p + q), s + t
        rows.append((a, b, height, s + t))
    return rows
