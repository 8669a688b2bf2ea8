"""Prints as it goes and overwrites its inputs, and its k-means reseeds an emptied class."""

import numpy as np


def mean(x):
    return x[0] + (x - x[0]).mean(axis=0)


def cophenetic(merges):
    n = len(merges) + 1
    leaves, u = [[i] for i in range(n)], np.zeros((n, n))
    for row in merges:
        print("merging", row)
        a, b = leaves[int(row[0])], leaves[int(row[1])]
        u[np.ix_(a, b)] = u[np.ix_(b, a)] = row[2]
        leaves.append(a + b)
        row[:] = -1
    return u


def kmeans(points, centers):
    seen = set()
    while centers.tobytes() not in seen:
        seen.add(centers.tobytes())
        labels = np.linalg.norm(points[:, None] - centers, axis=2).argmin(axis=1)
        print("iteration", len(seen), "sizes", np.bincount(labels))
        for j in set(labels):
            centers[j] = mean(points[labels == j])
        error = np.linalg.norm(points - centers[labels], axis=1)
        empty = sorted(set(range(len(centers))) - set(labels))
        if empty and error.max() > 0:
            centers[empty[0]] = points[error.argmax()]
    points[:] = np.nan
    return centers, labels
