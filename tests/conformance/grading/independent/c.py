import math
import random


def distance(p, q):
    s = 0
    for i in range(len(p)):
        s += (p[i] - q[i]) ** 2
    return math.sqrt(s)


def kmeans(points, k):
    centers = random.sample(list(points), k)
    old = None
    while True:
        labels = []
        for p in points:
            best = 0
            for j in range(1, k):
                if distance(p, centers[j]) < distance(p, centers[best]):
                    best = j
            labels.append(best)
        if labels == old:
            return centers, labels
        old = labels
        for j in range(k):
            group = [points[i] for i in range(len(points)) if labels[i] == j]
            if group:
                centers[j] = [sum(column) / len(group) for column in zip(*group, strict=True)]


def cah(points):
    clusters = [(i, [points[i]]) for i in range(len(points))]
    result = []
    while len(clusters) > 1:
        low = float("inf")
        for i in range(len(clusters)):
            for j in range(i + 1, len(clusters)):
                values = [distance(p, q) for p in clusters[i][1] for q in clusters[j][1]]
                if sum(values) / len(values) < low:
                    low, u, v = sum(values) / len(values), i, j
        right, left = clusters.pop(v), clusters.pop(u)
        clusters.append((len(points) + len(result), left[1] + right[1]))
        result.append((left[0], right[0], low, len(left[1]) + len(right[1])))
    return result
