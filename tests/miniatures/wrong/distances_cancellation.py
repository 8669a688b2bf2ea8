"""Expands the squared distance into dot products, which cancel far from the origin."""

import numpy as np


def distances(points, metric):
    if metric == "manhattan":
        return np.abs(points[:, None] - points).sum(-1)
    gram = points @ points.T
    norms = np.diag(gram)
    return np.sqrt(np.maximum(norms[:, None] + norms - 2 * gram, 0))
