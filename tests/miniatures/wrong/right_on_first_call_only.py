"""Keeps its rows in a module-level list, so every call after the first returns old merges too."""

from itertools import combinations

import numpy as np

ROWS = []


def linkage(dissimilarity, method):
    if method not in ("single", "complete", "average"):
        raise NotImplementedError(method)
    link = {"single": np.min, "complete": np.max, "average": np.mean}[method]
    n = len(dissimilarity)
    groups = {i: [i] for i in range(n)}
    for new in range(n, 2 * n - 1):
        h, a, b = min(
            (link(dissimilarity[groups[a]][:, groups[b]]), a, b) for a, b in combinations(groups, 2)
        )
        groups[new] = groups.pop(a) + groups.pop(b)
        ROWS.append((a, b, h, len(groups[new])))
    return list(ROWS)
