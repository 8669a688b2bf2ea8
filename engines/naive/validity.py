"""Scores that tell how good a partition is."""

from fractions import Fraction
from itertools import combinations
from statistics import fmean

import numpy as np
from numpy.typing import ArrayLike

from .gravity import inertia
from .tables import table_of


def silhouette(
    labels: ArrayLike,
    points: ArrayLike | None = None,
    dissimilarity: ArrayLike | None = None,
    metric: str = "euclidean",
) -> list[float]:
    """For each point, compare its own cluster with the nearest other one."""
    d, labels = table_of(points, dissimilarity, metric), np.asarray(labels)
    clusters = {label: np.flatnonzero(labels == label) for label in set(labels)}
    values = []
    for x, own in enumerate(labels):
        companions = [y for y in clusters[own] if y != x]
        if not companions:
            values.append(0.0)
            continue
        a = fmean(d[x, companions])
        b = min(fmean(d[x, members]) for label, members in clusters.items() if label != own)
        values.append(0.0 if a == b else (b - a) / max(a, b))
    return values


def calinski_harabasz(points: ArrayLike, labels: ArrayLike) -> float:
    within, between, _ = inertia(points, labels)
    n, k = np.size(labels), len(np.unique(labels))
    return (between / (k - 1)) / (within / (n - k))


def adjusted_rand(labelings: ArrayLike) -> float:
    """Count the pairs of points that both partitions put together, beyond what chance would give."""
    first, second = np.asarray(labelings).tolist()
    pairs = list(combinations(range(len(first)), 2))
    in_first = {(x, y) for x, y in pairs if first[x] == first[y]}
    in_second = {(x, y) for x, y in pairs if second[x] == second[y]}
    if in_first == in_second:
        return 1.0
    by_chance = Fraction(len(in_first) * len(in_second), len(pairs))
    at_most = Fraction(len(in_first) + len(in_second), 2)
    return float((len(in_first & in_second) - by_chance) / (at_most - by_chance))
