"""Requires both points and table, with twice the running sum of squares as Ward's height."""

import heapq

import numpy as np


def linkage(points, dissimilarity, method):
    if method not in ("single", "complete", "ward"):
        raise NotImplementedError(method)
    n = len(points)
    x, groups, heap, rows, level = points - points[0], {}, [], [], 0.0

    def add(name, new):
        for other, old in groups.items():
            if method == "ward":
                gap = x[old].mean(axis=0) - x[new].mean(axis=0)
                cost = 2 * (gap @ gap) / (1 / len(old) + 1 / len(new))
            else:
                cost = (np.min if method == "single" else np.max)(dissimilarity[np.ix_(old, new)])
            heapq.heappush(heap, (cost, -name, other))
        groups[name] = new

    for i in range(n):
        add(i, [i])
    while len(groups) > 1:
        cost, a, b = heapq.heappop(heap)
        if -a in groups and b in groups:
            level = level + cost if method == "ward" else cost
            union = groups.pop(-a) + groups.pop(b)
            add(n + len(rows), union)
            rows.append((-a, b, level, len(union)))
    return rows
