import math
import random

CONVENTIONS = {"first_label": 0}


def kmeans(points, k):
    data = [tuple(row) for row in points.tolist()]
    centers = random.sample(sorted(set(data)), k)
    labels = [-1] * len(data)
    changed = True
    while changed:
        changed = False
        for i, point in enumerate(data):
            gaps = [math.dist(point, center) for center in centers]
            nearest = gaps.index(min(gaps))
            if labels[i] < 0 or gaps[nearest] < gaps[labels[i]]:
                labels[i] = nearest
                changed = True
        for j in range(k):
            members = [data[i] for i in range(len(data)) if labels[i] == j]
            if members:
                centers[j] = [sum(column) / len(members) for column in zip(*members, strict=True)]
    return centers, labels
