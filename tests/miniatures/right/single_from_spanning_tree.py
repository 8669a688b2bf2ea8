"""Derives single linkage and its labels from a Prim tree grown from the last point."""

import numpy as np


def spanning_tree(points, metric="euclidean"):
    d = np.linalg.norm(points[:, None] - points, ord=1 if metric == "manhattan" else 2, axis=2)
    link, edges = dict.fromkeys(range(len(d) - 1), len(d) - 1), []
    while link:
        j = min(link, key=lambda v: d[v, link[v]])
        i = link.pop(j)
        edges.append((j, i, d[i, j]))
        link = {v: j if d[v, j] <= d[v, u] else u for v, u in link.items()}
    return sorted(edges, key=lambda edge: edge[2])


def _join(points, method, metric, k):
    if method != "single":
        raise NotImplementedError(method)
    n = len(points)
    owner, rows = np.arange(n), []
    for new, (i, j, length) in enumerate(spanning_tree(points, metric)[: n - k], n):
        both = np.isin(owner, owner[[i, j]])
        rows.append((owner[i], owner[j], length, both.sum()))
        owner[both] = new
    return rows, owner


def linkage(points, method, metric="euclidean"):
    return _join(points, method, metric, 1)[0]


def linkage_labels(points, method, k, metric="euclidean"):
    return _join(points, method, metric, k)[1]
