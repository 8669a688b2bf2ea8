"""k-medoids by PAM: swap a medoid for another point, for as long as that lowers the cost."""

import numpy as np
from numpy.typing import ArrayLike

from ...spec.core.arrays import Floats, Integers
from ...spec.fast.threads import slices
from .objects import Objects

BLOCK = 1 << 16  # entries of the table that stay in the cache


def kmedoids(
    points: ArrayLike | None = None,
    dissimilarity: ArrayLike | None = None,
    metric: str = "euclidean",
    *,
    k: int,
    seed: int = 0,
) -> tuple[Integers, Integers]:
    table = Objects(points, dissimilarity, metric).table()
    n = len(table)
    if not 1 <= k <= n:
        raise ValueError(f"k must be from 1 to {n}, not {k}")
    medoids = np.random.default_rng(seed).choice(n, k, replace=False)
    is_settled = False
    while not is_settled:
        is_settled = True
        for candidates in slices(n, BLOCK // n):
            while (better := _after_best_swap(table, medoids, candidates)) is not None:
                medoids, is_settled = better, False
    labels = table[medoids].argmin(axis=0)
    labels[medoids] = np.arange(k)
    return medoids, labels


def _after_best_swap(table: Floats, medoids: Integers, candidates: slice) -> Integers | None:
    """A point goes to the new medoid or stays. If its own medoid leaves, it has its second nearest."""
    rows = np.vstack([table[medoids], np.full(len(table), np.inf)])
    nearest, second = np.partition(rows, 1, axis=0)[:2]
    belongs = np.eye(len(medoids))[rows.argmin(axis=0)]
    if_kept, if_lost = np.minimum(table[candidates], nearest), np.minimum(table[candidates], second)
    costs = if_kept.sum(axis=1, keepdims=True) + (if_lost - if_kept) @ belongs
    entering, leaving = np.unravel_index(costs.argmin(), costs.shape)
    if not costs[entering, leaving] < nearest.sum() * (1 - 2.0**-44):  # rounding alone must not swap
        return None
    return np.where(np.arange(len(medoids)) == leaving, candidates.start + entering, medoids)
