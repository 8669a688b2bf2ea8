"""Average linkage picks the merge that minimizes the mean of all within-class dissimilarities."""

from itertools import combinations


def linkage(dissimilarity, method):
    if method != "average":
        raise NotImplementedError(method)
    n = len(dissimilarity)
    classes, rows, total, pairs = {i: [i] for i in range(n)}, [], 0.0, 0
    for new in range(n, 2 * n - 1):
        cross = {(a, b): dissimilarity[classes[a]][:, classes[b]] for a, b in combinations(classes, 2)}
        a, b = min(cross, key=lambda p: (total + cross[p].sum()) / (pairs + cross[p].size))
        total += cross[a, b].sum()
        pairs += cross[a, b].size
        classes[new] = classes.pop(a) + classes.pop(b)
        rows.append((a, b, cross[a, b].mean(), len(classes[new])))
    return rows
