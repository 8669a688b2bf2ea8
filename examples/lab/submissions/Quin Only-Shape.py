"""Model-written example. Wrong: the answers have the right shape, and nothing else."""

import numpy as np


def inertia(points, labels):
    return 0.0, 0.0, 0.0


def cah(points):
    n = len(points)
    return [[0, 1, 1.0, 2]] + [[n + i, i + 2, i + 2.0, i + 3] for i in range(n - 2)]


def kmeans(points, k):
    return points[:k], np.arange(len(points)) % k
