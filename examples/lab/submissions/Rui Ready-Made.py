"""Model-written example. Hands two questions to SciPy."""

import numpy as np
from scipy.cluster import hierarchy, vq


def inertia(points, labels):
    g = points.mean(axis=0)
    within = between = 0.0
    for label in np.unique(labels):
        members = points[labels == label]
        center = members.mean(axis=0)
        within += ((members - center) ** 2).sum()
        between += len(members) * ((center - g) ** 2).sum()
    n = len(points)
    return within / n, between / n, ((points - g) ** 2).sum() / n


def cah(points):
    return hierarchy.linkage(points, "average")


def kmeans(points, k):
    return vq.kmeans2(points, k, iter=100, minit="points")
