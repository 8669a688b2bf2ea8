"""Model-written example. Wrong: cah makes the right merges, at squared heights."""

import numpy as np


def inertia(points, labels):
    g = points.mean(axis=0)
    within = between = 0.0
    for label in np.unique(labels):
        members = points[labels == label]
        center = members.mean(axis=0)
        within += ((members - center) ** 2).sum()
        between += len(members) * ((center - g) ** 2).sum()
    n = len(points)
    return within / n, between / n, ((points - g) ** 2).sum() / n


def cah(points):
    n = len(points)
    d = np.linalg.norm(points[:, None] - points, axis=2)
    np.fill_diagonal(d, np.inf)
    name, size, merges = list(range(n)), [1] * n, []
    for step in range(n - 1):
        i, j = divmod(int(d.argmin()), n)
        merges.append([name[i], name[j], d[i, j] ** 2, size[i] + size[j]])
        d[i] = d[:, i] = (size[i] * d[i] + size[j] * d[j]) / (size[i] + size[j])
        d[j] = d[:, j] = d[i, i] = np.inf
        name[i], size[i] = n + step, size[i] + size[j]
    return np.array(merges)


def kmeans(X, k, max_iter=100):
    centers = np.random.default_rng().permutation(X)[:k]
    for _ in range(max_iter):
        y = ((X[:, None] - centers) ** 2).sum(-1).argmin(1)
        previous, centers = centers, np.array([X[y == j].mean(0) for j in range(k)])
        if np.allclose(previous, centers):
            break
    return centers, y
