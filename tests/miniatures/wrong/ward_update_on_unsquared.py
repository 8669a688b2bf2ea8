"""Applies Ward's Lance-Williams update to unsquared distances."""

import numpy as np


def linkage(dissimilarity, method):
    if method != "ward":
        raise NotImplementedError(method)
    d, n = dissimilarity, len(dissimilarity)
    np.fill_diagonal(d, np.inf)
    ids, size, rows = list(range(n)), np.ones(n), []
    for new in range(n, 2 * n - 1):
        i, j = divmod(d.argmin(), n)
        rows.append((ids[i], ids[j], d[i, j], size[i] + size[j]))
        top = (size[i] + size) * d[i] + (size[j] + size) * d[j] - size * d[i, j]
        d[i] = d[:, i] = top / (size[i] + size[j] + size)
        d[j] = d[:, j] = np.inf
        ids[i], size[i] = new, size[i] + size[j]
    return rows
