"""Draws places within the range of each column, and not points."""

import numpy as np


def kmeans_starts(points, k, seed, method):
    if method != "random":
        raise NotImplementedError
    return np.random.default_rng(seed).uniform(points.min(axis=0), points.max(axis=0), (k, points.shape[1]))
