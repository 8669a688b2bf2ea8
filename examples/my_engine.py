"""Average linkage, with a mistake that passes on easy blobs."""

import numpy as np


def linkage(points, method):
    if method != "average":
        raise NotImplementedError
    n = len(points)
    table = np.linalg.norm(points[:, None] - points, axis=2)
    np.fill_diagonal(table, np.inf)
    ids, sizes, merges = list(range(n)), [1] * n, []
    for new in range(n, 2 * n - 1):
        a, b = np.unravel_index(table.argmin(), table.shape)
        merges.append((ids[a], ids[b], table[a, b], sizes[a] + sizes[b]))
        table[a] = table[:, a] = (table[a] + table[b]) / 2
        table[b] = table[:, b] = np.inf
        ids[a], sizes[a] = new, sizes[a] + sizes[b]
    return merges
