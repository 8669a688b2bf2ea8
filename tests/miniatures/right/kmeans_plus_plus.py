"""Draws k-means++ starts from NumPy's global generator and reports the sum of squares."""

import numpy as np


def mean(x):
    return x[0] + (x - x[0]).mean(axis=0)


def _squared(points, centers):
    return ((points[:, None] - centers) ** 2).sum(axis=2)


def kmeans(points, k):
    chosen = [np.random.randint(len(points))]
    while len(chosen) < k:
        gap = _squared(points, points[chosen]).min(axis=1)
        chosen.append(np.random.choice(len(points), p=gap / gap.sum() if gap.any() else None))
    centers, seen = points[chosen], set()
    while tuple(labels := _squared(points, centers).argmin(axis=1)) not in seen:
        seen.add(tuple(labels))
        for j in np.unique(labels):
            centers[j] = mean(points[labels == j])
    return centers, labels, ((points - centers[labels]) ** 2).sum()
