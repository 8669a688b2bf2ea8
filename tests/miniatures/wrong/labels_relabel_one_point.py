"""A merge relabels only the closest point of the second class instead of all of it."""

import math
from itertools import combinations


def linkage_labels(points, method, k):
    if method != "single":
        raise NotImplementedError(method)
    labels = list(range(len(points)))
    for i, j in sorted(combinations(labels, 2), key=lambda p: math.dist(points[p[0]], points[p[1]])):
        if len(set(labels)) == k:
            break
        labels[j] = labels[i]
    return labels
