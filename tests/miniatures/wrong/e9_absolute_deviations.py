"""Sums distances to the means instead of squared distances."""

import math


def inertia(points, labels):
    overall = points.mean(axis=0)
    mean = {label: points[labels == label].mean(axis=0) for label in set(labels)}
    within = sum(math.dist(x, mean[label]) for x, label in zip(points, labels, strict=False))
    between = sum(math.dist(mean[label], overall) for label in labels)
    return within, between, sum(math.dist(x, overall) for x in points)
