"""How far apart two points are, under each metric."""

import math
from collections.abc import Callable
from statistics import fmean

import numpy as np

from ...spec.core.metric import metric_named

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


def formula_of(metric: str) -> Callable[[Point, Point], float]:
    """One of those above, or else the formula that a plugin gives."""
    found = metric_named(metric)
    return METRICS.get(found.name) or (lambda x, y: float(found.formula(np.array(x), np.array(y))))
