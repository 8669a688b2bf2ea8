"""The best partition by dynamic programming: over intervals on a line, and over subsets elsewhere."""

import numpy as np
from numpy.typing import ArrayLike

from ...spec.core.arrays import Floats, Integers
from ...spec.fast.memory import require_tables
from .objects import as_masses, as_points, squares

LARGEST_CLOUD = 12  # whose pairs of subsets fill a table of 17 million entries


def best_partition(points: ArrayLike, k: int, weights: ArrayLike | None = None) -> Integers:
    points = as_points(points)
    masses = as_masses(weights, len(points))
    if points.shape[1] == 1:
        return _intervals(points[:, 0], masses, k)
    if len(points) > LARGEST_CLOUD:
        raise NotImplementedError(
            f"off a line, the best partition is found for at most {LARGEST_CLOUD} points"
        )
    return _subsets(points, masses, k)


def _intervals(values: Floats, masses: Floats, k: int) -> Integers:
    n, order = len(values), values.argsort()
    require_tables(n, 3)
    values, masses, steps = values[order], masses[order], np.full((n + 1, n + 1), np.inf)
    for start in range(n):
        offsets = values[start:] - values[start]  # so that the running sums keep their digits
        totals, sums, spreads = (np.cumsum(masses[start:] * offsets**power) for power in range(3))
        steps[start, start + 1 :] = spreads - sums**2 / totals
    labels = np.empty(n, dtype=np.intp)
    labels[order] = np.repeat(np.arange(k), np.diff(_cheapest_path(steps, k)))
    return labels


def _subsets(points: Floats, masses: Floats, k: int) -> Integers:
    """A subset is the number whose bits are its members."""
    subsets = np.arange(2 ** len(points))
    members = subsets[:, None] >> np.arange(len(points)) & 1
    weights = members[1:] * masses
    # The inertia of a cluster is half of the weighted sum of its squared distances, over its weight.
    inertias = ((weights @ squares(points[:, None] - points)) * weights).sum(axis=1) / weights.sum(axis=1) / 2
    is_step = subsets[:, None] & subsets == subsets[:, None]
    steps = np.where(is_step, np.append(np.inf, inertias)[subsets[:, None] ^ subsets], np.inf)
    return members[np.diff(_cheapest_path(steps, k))].argmax(axis=0)


def _cheapest_path(steps: Floats, count: int) -> list[int]:
    """From the first state to the last, in `count` steps. Each step adds a cluster, and costs its inertia."""
    costs, origins = steps[0], []
    for _ in range(count - 1):
        totals = costs[:, None] + steps
        costs = totals.min(axis=0)
        origins.append(totals.argmin(axis=0))
    path = [len(steps) - 1]
    for origin in reversed(origins):
        path.insert(0, origin[path[0]])
    return [0, *path]
