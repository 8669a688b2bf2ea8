"""Numbers classes from 1, and its k-means keeps an emptied center where it was."""

import numpy as np


def mean(x):
    return x[0] + (x - x[0]).mean(axis=0)


def assign(points, centers):
    return 1 + np.linalg.norm(points[:, None] - centers, axis=2).argmin(axis=1)


def kmeans(points, centers):
    seen = set()
    while tuple(labels := assign(points, centers)) not in seen:
        seen.add(tuple(labels))
        for label in set(labels):
            centers[label - 1] = mean(points[labels == label])
    return centers, labels


def cut(merges, k):
    n = len(merges) + 1
    owner = np.arange(n)
    for step in range(n - k):
        owner[np.isin(owner, merges[step, :2])] = n + step
    return 1 + np.unique(owner, return_inverse=True)[1]
