"""Model-written example. Right, with a module of its own."""

import numpy as np
from tools import distances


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
    d = distances(points, points)
    np.fill_diagonal(d, np.inf)
    name, size, merges = list(range(n)), [1] * n, []
    for step in range(n - 1):
        i, j = divmod(int(d.argmin()), n)
        merges.append([name[i], name[j], d[i, j], size[i] + size[j]])
        d[i] = d[:, i] = (size[i] * d[i] + size[j] * d[j]) / (size[i] + size[j])
        d[j] = d[:, j] = d[i, i] = np.inf
        name[i], size[i] = n + step, size[i] + size[j]
    return np.array(merges)


def kmeans(points, k):
    centers = points[np.random.choice(len(points), k, replace=False)]
    while True:
        labels = distances(points, centers).argmin(axis=1)
        moved = centers.copy()
        for j in np.unique(labels):
            moved[j] = points[labels == j].mean(axis=0)
        if np.array_equal(moved, centers):
            return centers, labels
        centers = moved
