"""k-means++ that takes the farthest point, instead of drawing one."""

import numpy as np


def kmeans_starts(points, k, seed, method):
    if method != "k-means++":
        raise NotImplementedError
    random = np.random.default_rng(seed)
    starts = [points[random.integers(len(points))]]
    while len(starts) < k:
        gaps = np.linalg.norm(points[:, None] - np.array(starts), axis=2).min(axis=1)
        starts.append(points[gaps.argmax()])
    return starts
