"""Drops a class that has emptied, gives ties to the last center and reports a weighted inertia."""

import numpy as np


def kmeans(points, centers, weights=None):
    w = np.full(len(points), 1 / len(points)) if weights is None else weights
    seen = set()
    while centers.tobytes() not in seen:
        seen.add(centers.tobytes())
        squared = ((points[:, None] - centers) ** 2).sum(axis=2)
        last = len(centers) - 1 - squared[:, ::-1].argmin(axis=1)
        used, labels = np.unique(last, return_inverse=True)
        centers = centers[used]
        for j in range(len(used)):
            x = points[labels == j]
            centers[j] = x[0] + np.average(x - x[0], axis=0, weights=w[labels == j])
    return centers, labels, w @ ((points - centers[labels]) ** 2).sum(axis=1)
