"""Divides by the size of an empty class, and the NaN center then captures every point."""

import numpy as np


def nearest(x, centers):
    return ((x[:, None] - centers[None]) ** 2).sum(axis=2).argmin(axis=1)


def kmeans(points, centers):
    for _ in range(300):
        labels = nearest(points, centers)
        member = np.eye(len(centers))[labels]
        with np.errstate(invalid="ignore"):
            moved = member.T @ points / member.sum(axis=0)[:, None]
        if np.array_equal(moved, centers):
            break
        centers = moved
    return centers, labels
