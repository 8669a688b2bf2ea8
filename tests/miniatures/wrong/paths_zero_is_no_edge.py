"""Reads a zero between two different objects as a missing edge."""

import numpy as np


def shortest_paths(dissimilarity):
    d = np.where(dissimilarity > 0, dissimilarity, np.inf)
    np.fill_diagonal(d, 0)
    for via in range(len(d)):
        d = np.minimum(d, d[:, [via]] + d[via])
    return d
