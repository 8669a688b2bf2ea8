"""Deletes the first class from the list and then uses the second one's old position in the ids."""

from itertools import combinations


def linkage(dissimilarity, method):
    if method != "average":
        raise NotImplementedError(method)
    n = len(dissimilarity)
    groups, ids, rows = [[i] for i in range(n)], list(range(n)), []
    for new in range(n, 2 * n - 1):
        height, i, j = min(
            (dissimilarity[groups[i]][:, groups[j]].mean(), i, j)
            for i, j in combinations(range(len(groups)), 2)
        )
        groups.append(groups.pop(j) + groups.pop(i))
        rows.append((ids[i], ids[j], height, len(groups[-1])))
        ids.append(new)
        del ids[i]
        del ids[j]
    return rows
