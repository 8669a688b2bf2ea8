"""Multiplies each class's inertia, which is weighted already, by the weight of the class."""

import numpy as np


def inertia(points, labels):
    n, g = len(points), points.mean(axis=0)
    classes = [points[labels == j] for j in np.unique(labels)]
    within = sum(len(c) / n * ((c - c.mean(axis=0)) ** 2).sum() / n for c in classes)
    between = sum(len(c) / n * ((c.mean(axis=0) - g) ** 2).sum() for c in classes)
    return within, between, ((points - g) ** 2).sum() / n
