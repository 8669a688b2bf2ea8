"""Merges once before it tests the number of classes, so k = n gives n-1 classes."""

from itertools import combinations

import numpy as np


def linkage_labels(dissimilarity, method, k):
    if method not in ("single", "complete"):
        raise NotImplementedError(method)
    link = np.min if method == "single" else np.max
    labels = np.arange(len(dissimilarity))
    while len(set(labels)) > 1:
        pairs = combinations(np.unique(labels), 2)
        a, b = min(pairs, key=lambda p: link(dissimilarity[labels == p[0]][:, labels == p[1]]))
        labels[labels == b] = a
        if len(set(labels)) <= k:
            break
    return labels
