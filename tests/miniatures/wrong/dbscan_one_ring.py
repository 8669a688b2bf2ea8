"""Takes the neighbors of one core point, and goes no further."""

import numpy as np


def dbscan(dissimilarity, radius, min_points):
    near = dissimilarity <= radius
    is_core = near.sum(axis=1) >= min_points
    labels = np.full(len(near), -1)
    for start in np.flatnonzero(is_core):
        if labels[start] == -1:
            labels[near[start] & (labels == -1)] = start
    return labels
