"""Merges all closest pairs in one round, even when two tied pairs share a class."""

from itertools import combinations

import numpy as np


def linkage(dissimilarity, method):
    if method != "complete":
        raise NotImplementedError(method)
    n = len(dissimilarity)
    members, alive, rows = [[i] for i in range(n)], set(range(n)), []
    while len(rows) < n - 1:
        gap = {(a, b): dissimilarity[np.ix_(members[a], members[b])].max() for a, b in combinations(alive, 2)}
        least = min(gap.values())
        for a, b in [pair for pair in gap if gap[pair] == least][: n - 1 - len(rows)]:
            alive = alive - {a, b} | {len(members)}
            members.append(members[a] + members[b])
            rows.append((a, b, least, len(members[-1])))
    return rows
