"""k-means++ with chances in proportion to the distances, and not to their squares."""

import numpy as np


def kmeans_starts(points, k, seed, method):
    if method != "k-means++":
        raise NotImplementedError
    random = np.random.default_rng(seed)
    starts = [points[random.integers(len(points))]]
    while len(starts) < k:
        gaps = np.linalg.norm(points[:, None] - np.array(starts), axis=2).min(axis=1)
        starts.append(points[random.choice(len(points), p=gaps / gaps.sum())])
    return starts
