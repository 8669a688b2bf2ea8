"""On a line, cuts at the k − 1 largest gaps."""

import numpy as np


def best_partition(points, k):
    if points.shape[1] > 1:
        raise NotImplementedError
    order = points[:, 0].argsort()
    cuts = np.argsort(-np.diff(points[order, 0]))[: k - 1]
    labels = np.empty(len(points), dtype=int)
    labels[order] = np.searchsorted(np.sort(cuts), np.arange(len(points)))
    return labels
