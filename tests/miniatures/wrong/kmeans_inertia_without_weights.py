"""Uses the weights for the centers but leaves them out of the reported inertia."""

import numpy as np


def nearest(x, centers):
    return ((x[:, None] - centers[None]) ** 2).sum(axis=2).argmin(axis=1)


def kmeans(points, centers, weights=None):
    w = np.ones(len(points)) if weights is None else weights
    labels = None
    for _ in range(1000):
        previous, labels = labels, nearest(points, centers)
        if np.array_equal(previous, labels):
            break
        for j in set(labels):
            centers[j] = np.average(points[labels == j], axis=0, weights=w[labels == j])
    return centers, labels, ((points - centers[labels]) ** 2).sum(axis=1).mean()
