"""Seeds its generator with a constant."""

import numpy as np


def kmeans_starts(points, k, seed, method):
    if method != "random":
        raise NotImplementedError
    return points[np.random.default_rng(0).choice(len(points), k, replace=False)]
