"""How far apart two points are, under each metric."""

import math
from statistics import fmean

Point = list[float]


def euclidean(x: Point, y: Point) -> float:
    return math.dist(x, y)


def manhattan(x: Point, y: Point) -> float:
    return sum(abs(a - b) for a, b in zip(x, y, strict=True))


def sqeuclidean(x: Point, y: Point) -> float:
    return sum((a - b) ** 2 for a, b in zip(x, y, strict=True))


def chebyshev(x: Point, y: Point) -> float:
    return max(abs(a - b) for a, b in zip(x, y, strict=True))


def cosine(x: Point, y: Point) -> float:
    product = sum(a * b for a, b in zip(x, y, strict=True))
    return max(1 - product / math.hypot(*x) / math.hypot(*y), 0.0)


def correlation(x: Point, y: Point) -> float:
    mean_x, mean_y = fmean(x), fmean(y)
    return cosine([a - mean_x for a in x], [b - mean_y for b in y])


def hamming(x: Point, y: Point) -> float:
    return sum(a != b for a, b in zip(x, y, strict=True)) / len(x)


def jaccard(x: Point, y: Point) -> float:
    """A point stands for the set of its columns that are not 0."""
    in_x = {column for column, value in enumerate(x) if value}
    in_y = {column for column, value in enumerate(y) if value}
    return len(in_x ^ in_y) / len(in_x | in_y) if in_x | in_y else 0.0


METRICS = {
    formula.__name__: formula
    for formula in (euclidean, manhattan, sqeuclidean, chebyshev, cosine, correlation, hamming, jaccard)
}
