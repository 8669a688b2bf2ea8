"""Complete linkage takes the maximum over pairs of classes as well as within a pair."""

from itertools import combinations


def linkage(dissimilarity, method):
    if method not in ("single", "complete"):
        raise NotImplementedError(method)
    pick = {"single": min, "complete": max}[method]
    n = len(dissimilarity)
    classes, rows = {i: {i} for i in range(n)}, []
    while len(classes) > 1:
        height, a, b = pick(
            (pick(dissimilarity[i, j] for i in classes[a] for j in classes[b]), a, b)
            for a, b in combinations(classes, 2)
        )
        union = classes.pop(a) | classes.pop(b)
        classes[n + len(rows)] = union
        rows.append((a, b, height, len(union)))
    return rows
