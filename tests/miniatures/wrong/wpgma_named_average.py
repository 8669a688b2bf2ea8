"""Average linkage takes the plain mean of the two old dissimilarities, which is WPGMA."""

from itertools import combinations


def linkage(dissimilarity, method):
    if method not in ("average", "weighted"):
        raise NotImplementedError(method)
    n = len(dissimilarity)
    d = {(i, j): dissimilarity[i, j] for i, j in combinations(range(n), 2)}
    size, rows = dict.fromkeys(range(n), 1), []
    for new in range(n, 2 * n - 1):
        a, b = min(d, key=d.get)
        total = size.pop(a) + size.pop(b)
        rows.append((a, b, d.pop((a, b)), total))
        for c in size:
            d[c, new] = (d.pop((min(a, c), max(a, c))) + d.pop((min(b, c), max(b, c)))) / 2
        size[new] = total
    return rows
