"""Accepts a metric and always uses the Euclidean one."""

import math


def assign(points, centers, metric="euclidean"):
    labels = []
    for point in points:
        gaps = [math.dist(point, center) for center in centers]
        labels.append(gaps.index(min(gaps)))
    return labels
