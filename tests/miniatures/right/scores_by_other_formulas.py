"""The mean silhouette alone, between as total less within, and the Rand index from its four counts."""

import numpy as np


def silhouette(dissimilarity, labels):
    belongs = np.eye(labels.max() + 1, dtype=bool)[labels]
    sums, sizes = dissimilarity @ belongs, belongs.sum(axis=0)
    with np.errstate(invalid="ignore"):
        a, b = sums[belongs] / (sizes[labels] - 1), np.where(belongs, np.inf, sums / sizes).min(axis=1)
        return np.nan_to_num((b - a) / np.maximum(a, b)).mean()


def calinski_harabasz(points, labels):
    n, k = len(points), labels.max() + 1
    within = sum(points[labels == j].var(axis=0).sum() * np.sum(labels == j) for j in range(k))
    return (n * points.var(axis=0).sum() - within) / within * (n - k) / (k - 1)


def adjusted_rand(labelings):
    first, second = ((labels[:, None] == labels)[np.triu_indices(len(labels), 1)] for labels in labelings)
    neither, only_second, only_first, both = np.bincount(2 * first + second, minlength=4).tolist()
    spread = (both + only_first) * (only_first + neither) + (both + only_second) * (only_second + neither)
    return 2 * (both * neither - only_first * only_second) / spread
