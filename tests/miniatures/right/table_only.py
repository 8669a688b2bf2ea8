"""Never sees points, and gives tree edges without their lengths."""

from itertools import combinations

import numpy as np


def _close(d, combine):
    for via in range(len(d)):
        d = np.minimum(d, combine.outer(d[via], d[via]))
    return d


def shortest_paths(dissimilarity):
    return _close(dissimilarity, np.add)


def subdominant(dissimilarity):
    return _close(dissimilarity, np.maximum).tolist()


def spanning_tree(dissimilarity):
    part, edges = list(range(len(dissimilarity))), []
    for i, j in sorted(combinations(part, 2), key=lambda pair: -dissimilarity[pair])[::-1]:
        if part[i] != part[j]:
            part = [part[i] if c == part[j] else c for c in part]
            edges.append((j, i))
    return edges[::-1]


def linkage_labels(dissimilarity, method, k):
    if method not in ("single", "complete", "average"):
        raise NotImplementedError(method)
    link = {"single": np.min, "complete": np.max, "average": np.mean}[method]
    groups = [[i] for i in range(len(dissimilarity))]
    while len(groups) > k:
        a, b = min(combinations(groups, 2), key=lambda pair: link(dissimilarity[pair[0]][:, pair[1]]))
        groups.remove(b)
        a.extend(b)
    return [next(g[0] for g in groups if i in g) for i in range(len(dissimilarity))]
