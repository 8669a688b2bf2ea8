"""Runs k-means once, which finds only a local minimum."""

import numpy as np


def best_partition(points, k):
    centers = np.unique(points, axis=0)[:k]
    for _ in range(1000):
        labels = ((points[:, None] - centers) ** 2).sum(axis=2).argmin(axis=1)
        for j in np.unique(labels):
            centers[j] = points[labels == j].mean(axis=0)
        if np.array_equal(labels, ((points[:, None] - centers) ** 2).sum(axis=2).argmin(axis=1)):
            break
    return labels
