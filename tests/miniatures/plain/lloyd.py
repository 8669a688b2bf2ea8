import numpy as np

CONVENTIONS = {"first_label": 0}


def kmeans(points, centers):
    for _ in range(300):
        squares = ((points[:, None] - centers) ** 2).sum(axis=2)
        labels = squares.argmin(axis=1)
        old = centers.copy()
        for j in range(len(centers)):
            x = points[labels == j]
            if len(x) > 0:
                centers[j] = x.mean(axis=0)
        shift = np.abs(centers - old).max()
        if shift == 0:
            break
    return centers, labels
