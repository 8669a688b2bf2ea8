"""Model-written example. Right, with lists and loops only."""

import math
import random


def mean(rows):
    return [sum(column) / len(rows) for column in zip(*rows)]


def inertia(points, labels):
    centers = {c: mean([p for p, label in zip(points, labels) if label == c]) for c in set(labels)}
    g = mean(points)
    within = sum(math.dist(p, centers[c]) ** 2 for p, c in zip(points, labels))
    between = sum(math.dist(centers[c], g) ** 2 for c in labels)
    return within, between, within + between


def cah(points):
    points = [list(p) for p in points]
    classes = {i: [p] for i, p in enumerate(points)}
    merges = []
    while len(classes) > 1:
        height, a, b = min(
            (sum(math.dist(p, q) for p in A for q in B) / (len(A) * len(B)), a, b)
            for a, A in classes.items()
            for b, B in classes.items()
            if a < b
        )
        union = classes[len(points) + len(merges)] = classes.pop(a) + classes.pop(b)
        merges.append([a, b, height, len(union)])
    return merges


def kmeans(points, k):
    points = [list(p) for p in points]
    centers, labels = random.sample(points, k), None
    while True:
        nearest = [min(range(k), key=lambda j: math.dist(p, centers[j])) for p in points]
        if nearest == labels:
            return centers, labels
        labels = nearest
        for j in set(labels):
            centers[j] = mean([p for p, label in zip(points, labels) if label == j])
