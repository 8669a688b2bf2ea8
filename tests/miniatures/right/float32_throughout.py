"""Converts its input to float32, and computes and answers in float32."""

import numpy as np


def distances(points, metric="euclidean"):
    x = points.astype(np.float32)
    gaps = np.abs(x[:, None] - x)
    return gaps.sum(axis=2) if metric == "manhattan" else np.hypot.reduce(gaps, axis=2)


def centroids(points, labels):
    x = points.astype(np.float32)
    return np.stack([x[labels == j].mean(axis=0) for j in range(labels.max() + 1)])


def linkage(points, method):
    if method not in ("single", "complete", "average"):
        raise NotImplementedError(method)
    d, n = distances(points), len(points)
    np.fill_diagonal(d, np.inf)
    ids, size, z = np.arange(n), np.ones(n, np.float32), np.zeros((n - 1, 4), np.float32)
    for step in range(n - 1):
        i, j = divmod(d.argmin(), n)
        z[step] = ids[i], ids[j], d[i, j], size[i] + size[j]
        if method == "average":
            d[i] = d[:, i] = size[i] / z[step, 3] * d[i] + size[j] / z[step, 3] * d[j]
        else:
            d[i] = d[:, i] = (np.minimum if method == "single" else np.maximum)(d[i], d[j])
        d[j] = d[:, j] = d[i, i] = np.inf
        ids[i], size[i] = n + step, z[step, 3]
    return z
