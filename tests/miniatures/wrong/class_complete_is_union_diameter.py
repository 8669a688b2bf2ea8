"""Complete linkage returns the diameter of the union, counting pairs inside each class."""

import math
from itertools import combinations


def class_dissimilarity(points, a, b, method):
    if method == "single":
        return min(math.dist(points[i], points[j]) for i in a for j in b)
    if method == "complete":
        return max(math.dist(points[i], points[j]) for i, j in combinations([*a, *b], 2))
    raise NotImplementedError(method)
