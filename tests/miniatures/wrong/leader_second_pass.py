"""Assigns objects after all leaders are known, so an object can join a later leader."""

import numpy as np


def table(x):
    return np.linalg.norm(x[:, None] - x[None], axis=2)


def leader(points, radius):
    d, leaders = table(points), []
    for i in range(len(d)):
        if not (d[i, leaders] <= radius).any():
            leaders.append(i)
    return d[:, leaders].argmin(axis=1)
