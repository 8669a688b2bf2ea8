"""Ward's index has the distance between the means unsquared under its root."""

import math
from itertools import combinations


def linkage(points, method):
    if method != "ward":
        raise NotImplementedError(method)
    n = len(points)
    classes, rows = {i: (1, x) for i, x in enumerate(points)}, []

    def index(a, b):
        (s, g), (t, h) = classes[a], classes[b]
        return math.sqrt(s * t / (s + t) / n * math.dist(g, h))

    for new in range(n, 2 * n - 1):
        height, a, b = min((index(a, b), a, b) for a, b in combinations(classes, 2))
        (s, g), (t, h) = classes.pop(a), classes.pop(b)
        classes[new] = s + t, (s * g + t * h) / (s + t)
        rows.append((a, b, height, s + t))
    return rows
