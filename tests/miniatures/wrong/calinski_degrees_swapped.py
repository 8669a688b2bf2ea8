"""Divides each inertia by the other's degrees of freedom."""

import numpy as np


def calinski_harabasz(points, labels):
    n, k, sizes = len(points), labels.max() + 1, np.bincount(labels)
    centers = np.array([points[labels == j].mean(axis=0) for j in range(k)])
    between = sizes @ np.linalg.norm(centers - points.mean(axis=0), axis=1) ** 2
    within = np.sum(np.linalg.norm(points - centers[labels], axis=1) ** 2)
    return (between / (n - k)) / (within / (k - 1))
