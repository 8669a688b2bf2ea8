"""Stops when the signed sum of the centers' moves is not positive."""

import numpy as np


def nearest(x, centers):
    return ((x[:, None] - centers[None]) ** 2).sum(axis=2).argmin(axis=1)


def move(x, labels, centers):
    return np.array([x[labels == j].mean(axis=0) if j in labels else c for j, c in enumerate(centers)])


def kmeans(points, k, seed):
    centers = points[np.random.default_rng(seed).permutation(len(points))[:k]]
    for _ in range(500):
        labels = nearest(points, centers)
        old, centers = centers, move(points, labels, centers)
        if np.sum(centers - old) <= 0:
            break
    return centers, labels
