"""k-means++ that always begins with the first point."""

import numpy as np


def kmeans_starts(points, k, seed, method):
    if method != "k-means++":
        raise NotImplementedError
    random = np.random.default_rng(seed)
    starts = [points[0]]
    while len(starts) < k:
        gaps = np.linalg.norm(points[:, None] - np.array(starts), axis=2).min(axis=1)
        starts.append(points[random.choice(len(points), p=gaps**2 / (gaps**2).sum())])
    return starts
