import numpy as np

CONVENTIONS = {"ward_height": "sqrt(2n*delta)"}


def linkage(points, method):
    if method != "ward":
        raise NotImplementedError
    n = len(points)
    d = ((points[:, None] - points) ** 2).sum(axis=2)
    np.fill_diagonal(d, np.inf)
    ids, size, rows = list(range(n)), np.ones(n), []
    for step in range(n - 1):
        i, j = divmod(d.argmin(), n)
        least = d[i, j]
        rows.append([ids[i], ids[j], np.sqrt(least), size[i] + size[j]])
        a, b, c = size[i], size[j], size
        row = ((a + c) * d[i] + (b + c) * d[j] - c * least) / (a + b + c)
        d[i] = d[:, i] = row
        d[j] = d[:, j] = np.inf
        d[i, i] = np.inf
        ids[i] = n + step
        size[i] += size[j]
    return rows
