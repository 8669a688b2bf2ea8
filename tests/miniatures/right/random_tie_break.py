"""Breaks ties and orders each row at random, with the loss of inertia as Ward's height."""

import random
from itertools import combinations

import numpy as np


def class_dissimilarity(points, a, b, method, weights=None):
    w = np.full(len(points), 1 / len(points)) if weights is None else weights
    p, q = w[a].sum(), w[b].sum()
    gaps = points[a][:, None] - points[b]
    if method in ("ward", "centroid"):
        gap = np.einsum("i,j,ijk->k", w[a] / p, w[b] / q, gaps)
        return p * q / (p + q) * (gap @ gap) if method == "ward" else np.linalg.norm(gap)
    if method not in ("single", "complete", "average"):
        raise NotImplementedError(method)
    d = np.linalg.norm(gaps, axis=2)
    return {"single": d.min(), "complete": d.max(), "average": w[a] @ d @ w[b] / (p * q)}[method]


def linkage(points, method, weights=None):
    n = len(points)
    groups, cost, rows = {i: [i] for i in range(n)}, {}, []
    for new in range(n, 2 * n - 1):
        pairs = list(combinations(groups, 2))
        for a, b in set(pairs) - cost.keys():
            cost[a, b] = class_dissimilarity(points, groups[a], groups[b], method, weights)
        random.shuffle(pairs)
        a, b = min(pairs, key=cost.get)
        groups[new] = groups.pop(a) + groups.pop(b)
        rows.append((*random.sample([a, b], 2), cost[a, b], len(groups[new])))
    return rows
