"""Stops once the centers move by at most a declared threshold."""

import numpy as np

CONVENTIONS = {"stopping_threshold": 1e-4}


def mean(x):
    return x[0] + (x - x[0]).mean(axis=0)


def nearest(x, centers):
    return ((x[:, None] - centers[None]) ** 2).sum(axis=2).argmin(axis=1)


def kmeans(points, centers):
    while True:
        labels, before = nearest(points, centers), centers.copy()
        for j in np.unique(labels):
            centers[j] = mean(points[labels == j])
        if np.linalg.norm(centers - before) <= CONVENTIONS["stopping_threshold"]:
            return centers, labels
