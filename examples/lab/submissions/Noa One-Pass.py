"""Model-written example. Wrong: kmeans stops after one pass, and cah ignores the sizes of the classes."""

import numpy as np


def inertia(X, y):
    centers = np.array([X[y == c].mean(axis=0) for c in range(y.max() + 1)])
    g = X.mean(axis=0)
    return [np.sum((X - centers[y]) ** 2), np.sum((centers[y] - g) ** 2), np.sum((X - g) ** 2)]


def cah(points):
    n = len(points)
    d = np.linalg.norm(points[:, None] - points, axis=2)
    np.fill_diagonal(d, np.inf)
    name, size, merges = list(range(n)), [1] * n, []
    for step in range(n - 1):
        i, j = divmod(int(d.argmin()), n)
        merges.append([name[i], name[j], d[i, j], size[i] + size[j]])
        d[i] = d[:, i] = (d[i] + d[j]) / 2
        d[j] = d[:, j] = d[i, i] = np.inf
        name[i], size[i] = n + step, size[i] + size[j]
    return np.array(merges)


def kmeans(X, k, max_iter=1):
    centers = np.random.default_rng().permutation(X)[:k]
    for _ in range(max_iter):
        y = ((X[:, None] - centers) ** 2).sum(-1).argmin(1)
        previous, centers = centers, np.array([X[y == j].mean(0) for j in range(k)])
        if np.allclose(previous, centers):
            break
    return centers, y
