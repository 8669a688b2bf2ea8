"""Model-written example. Wrong: the inertia between classes ignores their sizes."""

import numpy as np


def inertia(points, labels):
    g = points.mean(axis=0)
    within = between = 0.0
    for label in np.unique(labels):
        members = points[labels == label]
        center = members.mean(axis=0)
        within += ((members - center) ** 2).sum()
        between += ((center - g) ** 2).sum()
    n = len(points)
    return within / n, between / n, ((points - g) ** 2).sum() / n


def cah(X):
    n = len(X)
    d = np.sqrt(((X[:, None] - X[None]) ** 2).sum(-1))
    classes = {i: [i] for i in range(n)}
    gaps = {(a, b): d[a, b] for a in range(n) for b in range(a)}
    Z = []
    while len(classes) > 1:
        a, b = min(reversed(gaps), key=gaps.get)
        union = classes.pop(a) + classes.pop(b)
        Z.append((a, b, gaps[a, b], len(union)))
        gaps = {pair: gap for pair, gap in gaps.items() if a not in pair and b not in pair}
        new = n + len(Z) - 1
        for c, members in classes.items():
            gaps[new, c] = d[union][:, members].mean()
        classes[new] = union
    return Z


def kmeans(points, k):
    centers = points[np.random.choice(len(points), k, replace=False)]
    while True:
        labels = np.linalg.norm(points[:, None] - centers, axis=2).argmin(axis=1)
        moved = centers.copy()
        for j in np.unique(labels):
            moved[j] = points[labels == j].mean(axis=0)
        if np.array_equal(moved, centers):
            return centers, labels
        centers = moved
