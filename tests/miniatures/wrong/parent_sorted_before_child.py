"""Sorts rows by height and then by point, so a parent can precede its child at equal height."""

import numpy as np


def linkage(dissimilarity, method):
    if method not in ("single", "complete"):
        raise NotImplementedError(method)
    d, n = dissimilarity, len(dissimilarity)
    np.fill_diagonal(d, np.inf)
    ids, size, rows = list(range(n)), [1] * n, []
    for new in range(n, 2 * n - 1):
        i, j = divmod(d.argmin(), n)
        size[j] += size[i]
        rows.append((d[i, j], -i, ids[i], ids[j], size[j], new))
        d[j] = d[:, j] = (np.minimum if method == "single" else np.maximum)(d[i], d[j])
        d[i] = d[:, i] = d[j, j] = np.inf
        ids[j] = new
    rows.sort()
    rename = {row[-1]: n + step for step, row in enumerate(rows)}
    return [(rename.get(a, a), rename.get(b, b), h, s) for h, _, a, b, s, _ in rows]
