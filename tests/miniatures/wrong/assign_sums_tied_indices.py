"""Turns the mask of nearest centers into an index by a dot product, which adds up tied indices."""

import numpy as np


def assign(points, centers):
    squared = ((points[:, None, :] - centers) ** 2).sum(axis=2)
    closest = squared == squared.min(axis=1, keepdims=True)
    return closest @ np.arange(len(centers))
