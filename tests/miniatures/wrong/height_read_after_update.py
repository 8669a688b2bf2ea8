"""Reads the height after the table was updated, so all heights are zero."""

from itertools import combinations

import numpy as np


def linkage(dissimilarity, method):
    if method != "single":
        raise NotImplementedError(method)
    d, n = dissimilarity, len(dissimilarity)
    live, rows = {i: (i, 1) for i in range(n)}, []
    for new in range(n, 2 * n - 1):
        i, j = min(combinations(live, 2), key=lambda pair: d[pair])
        d[i] = d[:, i] = np.minimum(d[i], d[j])
        (a, s), (b, t) = live[i], live.pop(j)
        rows.append((a, b, d[i, j], s + t))
        live[i] = new, s + t
    return rows
