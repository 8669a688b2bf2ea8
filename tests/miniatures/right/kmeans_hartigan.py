"""Moves one point at a time whenever that lowers the inertia, and declares it."""

import numpy as np

CONVENTIONS = {"kmeans_algorithm": "hartigan-wong"}


def mean(x):
    return x[0] + (x - x[0]).mean(axis=0)


def kmeans(points, centers):
    labels = np.linalg.norm(points[:, None] - centers, axis=2).argmin(axis=1)
    for j in set(labels):
        centers[j] = mean(points[labels == j])
    seen = set()
    while tuple(labels) not in seen:
        seen.add(tuple(labels))
        for i, x in enumerate(points):
            size, old = np.bincount(labels, minlength=len(centers)), labels[i]
            if size[old] == 1:
                continue
            squared = ((centers - x) ** 2).sum(axis=1)
            cost = squared * size / (size + 1)
            cost[old] = squared[old] * size[old] / (size[old] - 1)
            if cost.min() < cost[old]:
                labels[i] = cost.argmin()
                for j in (old, labels[i]):
                    centers[j] = mean(points[labels == j])
    return centers, labels
