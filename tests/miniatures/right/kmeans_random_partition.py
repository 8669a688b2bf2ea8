"""Starts from a random partition drawn from Python's global generator, and refills empty classes."""

import math
import random


def kmeans(points, k):
    points = points.tolist()
    labels = [i % k for i in range(len(points))]
    random.shuffle(labels)
    centers, seen = [points[0]] * k, set()
    while tuple(labels) not in seen:
        seen.add(tuple(labels))
        for j in set(labels):
            mine = [p for p, label in zip(points, labels, strict=False) if label == j]
            centers[j] = [c[0] + math.fsum(v - c[0] for v in c) / len(c) for c in zip(*mine, strict=False)]
        labels = [min(range(k), key=lambda j: math.dist(p, centers[j])) for p in points]
        for j in set(range(k)) - set(labels):
            spare = [
                i for i, p in enumerate(points) if p != centers[labels[i]] and labels.count(labels[i]) > 1
            ]
            if spare:
                labels[max(spare, key=lambda i: math.dist(points[i], centers[labels[i]]))] = j
    return centers, labels
