import numpy as np

CONVENTIONS = {"inertia": "mean"}


def inertia(points, labels):
    n = len(points)
    points = points - points[0]
    overall = points.mean(axis=0)
    within = between = 0.0
    for label in np.unique(labels):
        x = points[labels == label]
        center = x.mean(axis=0)
        within += ((x - center) ** 2).sum() / n
        between += len(x) / n * ((center - overall) ** 2).sum()
    total = ((points - overall) ** 2).sum() / n
    return within, between, total
