"""Minimizes the largest distance, not the sum."""

import numpy as np


def kmedoids(points, k, seed):
    d = np.linalg.norm(points[:, None] - points, axis=2)
    medoids = np.random.default_rng(seed).choice(len(d), k, replace=False)
    for _ in range(100):
        labels, before = d[medoids].argmin(axis=0), medoids.copy()
        labels[medoids] = range(k)
        for j in range(k):
            members = np.flatnonzero(labels == j)
            costs = d[members][:, members].max(axis=1)
            medoids[j] = members[costs.argmin()]
        if (medoids == before).all():
            break
    return medoids, labels
