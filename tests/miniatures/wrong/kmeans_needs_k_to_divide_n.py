"""Deals the first partition with np.split, which raises unless k divides n."""

import numpy as np


def nearest(x, centers):
    return ((x[:, None] - centers[None]) ** 2).sum(axis=2).argmin(axis=1)


def move(x, labels, centers):
    return np.array([x[labels == j].mean(axis=0) if j in labels else c for j, c in enumerate(centers)])


def kmeans(points, k):
    centers = np.array([part[0] for part in np.split(np.random.permutation(points), k)])
    for _ in range(1000):
        labels = nearest(points, centers)
        old, centers = centers, move(points, labels, centers)
        if np.array_equal(old, centers):
            break
    return centers, labels
