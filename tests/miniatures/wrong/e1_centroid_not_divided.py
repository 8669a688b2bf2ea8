"""Sums P(x)x over a class without dividing by the weight of the class."""

import numpy as np


def centroids(points, labels, weights=None):
    if weights is None:
        weights = np.full(len(points), 1 / len(points))
    out = np.zeros((max(labels) + 1, points.shape[1]))
    for x, label, p in zip(points, labels, weights, strict=False):
        out[label] += p * x
    return out
