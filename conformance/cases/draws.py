"""Drawing the arguments that several operations share, once the cloud or the table is chosen."""

import numpy as np
from numpy.random import Generator

from ...spec.core.arrays import Floats, Integers
from ...spec.core.space import Space

MOST_CLUSTERS = 12
EDGES_UP_TO = 1100  # points; above, so many clusters would make linear jobs quadratic


def weights(rng: Generator, n: int) -> Floats:
    masses = rng.integers(1, 6, n) if rng.random() < 0.6 else np.round(1000 ** rng.random(n))
    if np.ptp(masses) == 0:
        masses[0] += 1
    return masses / masses.sum()


def cluster_count(rng: Generator, n: int) -> int:
    """Often at an edge: 1, n − 1 or n."""
    if rng.random() < 0.3 and n <= EDGES_UP_TO:
        return max(1, int(rng.choice([1, n - 1, n])))
    return int(rng.integers(min(2, n), min(n, max(3, n // 2), MOST_CLUSTERS) + 1))


def labels(rng: Generator, n: int) -> Integers:
    """0..k−1, all used, in clusters of unequal sizes."""
    return labels_of(rng, n, cluster_count(rng, n))


def labels_of(rng: Generator, n: int, k: int) -> Integers:
    return rng.permutation(np.concatenate([np.arange(k), rng.choice(k, n - k, p=rng.dirichlet(np.ones(k)))]))


def scored_labels(rng: Generator, space: Space) -> Integers:
    """From 2 to n − 1 clusters, as a score needs. Half of the partitions are good ones."""
    k = int(rng.integers(2, max(2, min(space.n * 2 // 3, 6)) + 1))
    if rng.random() < 0.5:
        return labels_of(rng, space.n, min(k, space.n))
    leaders = rng.permutation(space.n)[:k]
    return np.unique(space.between(leaders, np.arange(space.n)).argmin(axis=0), return_inverse=True)[1]


def nearer(points: Floats) -> Floats:
    """Still far from the origin, but not so far that float32 makes them one point, whose spread is 0."""
    extent = np.ptp(points, axis=0).max()
    return points - points[0] + 2**13 * extent if np.abs(points).max() > 2**17 * extent > 0 else points


def starts(rng: Generator, points: Floats) -> Floats:
    """Points of the cloud, or places near them, or far ones, which leave clusters empty."""
    distinct = np.unique(points, axis=0)
    k = min(cluster_count(rng, len(distinct)), MOST_CLUSTERS)
    chosen = rng.choice(distinct, k, replace=False)
    step = 2.0 ** np.floor(np.log2(np.ptp(points, axis=0).max() or 8.0)) / 4
    kind = rng.random()
    if kind < 0.4:
        return chosen
    if kind < 0.5:  # a center at the origin passes for "no center yet"
        moved = np.vstack([np.zeros((1, points.shape[1])), chosen[1:]])
    elif kind < 0.7:
        moved = chosen + step * rng.integers(-2, 3, chosen.shape)
    else:
        moved = chosen + step * rng.integers(-8, 9, chosen.shape) * (rng.random((k, 1)) < 0.8)
    return moved if len(np.unique(moved, axis=0)) == k else chosen


def merges(rng: Generator, space: Space) -> Floats:
    """Any tree, with heights of the cloud's scale: sorted, inverted, or tied up to a last bit."""
    n, rows = space.n, []
    sizes, alive, is_comb = [1] * n, list(rng.permutation(n)), rng.random() < 0.2
    heights = np.sort(space.distance(np.arange(n - 1), np.arange(1, n)))
    kind = rng.random()
    if kind < 0.3:
        heights = rng.permutation(heights)
    elif kind < 0.4:
        heights = heights * (1 + 2.0**-52 * rng.integers(-1, 2, n - 1))
    for height in heights:
        pair = [alive.pop(-1 if is_comb else rng.integers(len(alive))), alive.pop(rng.integers(len(alive)))]
        alive.append(len(sizes))
        sizes.append(sizes[pair[0]] + sizes[pair[1]])
        rows.append((*sorted(pair), height, sizes[-1]))
    return np.array(rows, dtype=float)


def radius(rng: Generator, space: Space) -> float:
    """Exactly one of the distances, or somewhere near one."""
    x, y = rng.choice(space.n, 2, replace=False)
    return float(space.distance(x, y) * rng.choice([1.0, 1.0, 0.4, 0.6, 0.75, 0.9, 1.25]))


def labelings(rng: Generator, n: int) -> Integers:
    """Runs that mostly agree, under different names. Some have many clusters, or are many."""
    base, runs = labels(rng, n), []
    for _ in range(rng.choice([1, 2, 2, 3, 3, 5, 12, 70])):
        run = np.where(rng.random(n) < 0.2, rng.permutation(base), base)
        run = np.unique(labels(rng, n) if rng.random() < 0.1 else run, return_inverse=True)[1]
        runs.append(rng.permutation(run.max() + 1)[run])
    if len(runs) > 12:  # then only one run may separate two points
        runs = [runs[0]] * len(runs)
        runs[rng.choice([0, -1])] = labels(rng, n)
    return np.array(runs)
