"""The between-class inertia uses the norm instead of its square."""

import numpy as np


def inertia(points, labels, weights):
    g = weights @ points
    within = between = 0.0
    for label in set(labels):
        x, p = points[labels == label], weights[labels == label]
        center = p @ x / p.sum()
        within += p @ ((x - center) ** 2).sum(axis=1)
        between += p.sum() * np.linalg.norm(center - g)
    return within, between, weights @ ((points - g) ** 2).sum(axis=1)
