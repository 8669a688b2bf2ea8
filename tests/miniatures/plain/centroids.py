import numpy as np


def centroids(points, labels, weights):
    centers = []
    for label in range(labels.max() + 1):
        x, p = points[labels == label], weights[labels == label]
        centers.append(p @ x / p.sum())
    return np.array(centers)
