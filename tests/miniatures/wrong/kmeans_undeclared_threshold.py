"""Stops on np.allclose, an undeclared threshold that ends the run early on tiny or distant data."""

import numpy as np


def nearest(x, centers):
    return ((x[:, None] - centers[None]) ** 2).sum(axis=2).argmin(axis=1)


def move(x, labels, centers):
    return np.array([x[labels == j].mean(axis=0) if j in labels else c for j, c in enumerate(centers)])


def kmeans(points, centers):
    while True:
        labels = nearest(points, centers)
        updated = move(points, labels, centers)
        if np.allclose(updated, centers):
            return updated, labels
        centers = updated
