"""Stops one row before the end."""

import numpy as np


def cut_at_height(merges, height):
    n = len(merges) + 1
    labels, count = np.arange(n), np.sum(merges[:-1, 2] <= height)
    for new, (a, b, _, _) in enumerate(merges[:count], start=n):
        labels[(labels == a) | (labels == b)] = new
    return labels
