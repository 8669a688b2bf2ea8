"""Reports squared distances as the heights of centroid and median linkage."""

import numpy as np


def linkage(points, method):
    if method not in ("centroid", "median"):
        raise NotImplementedError(method)
    n = len(points)
    at, ids, size, rows = points - points[0], list(range(n)), [1] * n, []
    for new in range(n, 2 * n - 1):
        d = ((at[:, None] - at) ** 2).sum(axis=2)
        d[np.tril_indices(len(d))] = np.inf
        i, j = divmod(d.argmin(), len(d))
        share = 0.5 if method == "median" else size[j] / (size[i] + size[j])
        at[i] += share * (at[j] - at[i])
        at = np.delete(at, j, axis=0)
        size[i] += size.pop(j)
        rows.append((ids[i], ids.pop(j), d[i, j], size[i]))
        ids[i] = new
    return np.array(rows)
