"""Average linkage updates the table with class sizes even when the points have weights."""

import numpy as np


def linkage(dissimilarity, method, weights=None):
    if method != "average":
        raise NotImplementedError(method)
    d, n = dissimilarity, len(dissimilarity)
    np.fill_diagonal(d, np.inf)
    ids, size, z = np.arange(n), np.ones(n), np.empty((n - 1, 4))
    for step in range(n - 1):
        i, j = np.unravel_index(d.argmin(), d.shape)
        z[step] = ids[i], ids[j], d[i, j], size[i] + size[j]
        d[i] = d[:, i] = (size[i] * d[i] + size[j] * d[j]) / z[step, 3]
        d[j] = d[:, j] = np.inf
        ids[i], size[i] = n + step, z[step, 3]
    return z
