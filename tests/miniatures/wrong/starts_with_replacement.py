"""Draws k indices, each by itself, so a point may come twice."""

import numpy as np


def kmeans_starts(points, k, seed, method):
    if method != "random":
        raise NotImplementedError
    return points[np.random.default_rng(seed).integers(len(points), size=k)]
