"""Adds up the clusters' variances, so a large cluster counts no more than a small one."""

from functools import cache
from itertools import product

import numpy as np

CONVENTIONS = {"max_size": 6}


def best_partition(points, k):
    @cache
    def cost(members):
        cluster = points[list(members)] - points[0]
        return np.var(cluster, axis=0).sum()

    def total(labels):
        return sum(cost(tuple(x for x, label in enumerate(labels) if label == j)) for j in range(k))

    labelings = product(*(range(min(x + 1, k)) for x in range(len(points))))
    return min((labels for labels in labelings if len(set(labels)) == k), key=total)
