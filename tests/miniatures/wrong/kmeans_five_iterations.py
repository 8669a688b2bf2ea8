"""Stops after five iterations, converged or not."""

import math


def kmeans(points, centers):
    centers = centers.tolist()
    for _ in range(5):
        labels = [min(range(len(centers)), key=lambda j: math.dist(p, centers[j])) for p in points]
        for j in set(labels):
            mine = [p for p, label in zip(points, labels, strict=False) if label == j]
            centers[j] = list(sum(mine) / len(mine))
    return centers, labels
