"""Merges the pair that adds the least inertia, until k clusters remain."""

from itertools import combinations

import numpy as np

CONVENTIONS = {"max_size": 30}


def best_partition(points, k):
    def rise(pair):
        a, b = (points[labels == label] - points[0] for label in pair)
        return len(a) * len(b) / (len(a) + len(b)) * ((a.mean(axis=0) - b.mean(axis=0)) ** 2).sum()

    labels = np.arange(len(points))
    while len(set(labels)) > k:
        a, b = min(combinations(set(labels), 2), key=rise)
        labels[labels == b] = a
    return labels
