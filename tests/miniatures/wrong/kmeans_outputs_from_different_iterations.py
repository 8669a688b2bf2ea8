"""Returns the last labels with the centers of the iteration before, once at most one point has moved."""

import numpy as np


def nearest(x, centers):
    return ((x[:, None] - centers[None]) ** 2).sum(axis=2).argmin(axis=1)


def move(x, labels, centers):
    return np.array([x[labels == j].mean(axis=0) if j in labels else c for j, c in enumerate(centers)])


def kmeans(points, centers):
    labels = nearest(points, centers)
    for _ in range(1000):
        centers = move(points, labels, centers)
        previous, labels = labels, nearest(points, centers)
        if (labels != previous).sum() <= 1:
            break
    return centers, labels
