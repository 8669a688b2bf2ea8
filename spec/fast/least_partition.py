"""Finding a partition of least inertia without trying every one."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ..core.arrays import Floats, Integers, norms
from ..core.space import Space
from .means import gaps_to_centers, means

MOST_WORK = 30_000_000  # coordinates of centers, over the whole search of a cloud
MOST_SEARCHED = 2000  # points; on more, only moves of one point are tried


class Found(NamedTuple):
    labels: Integers
    is_proven: bool  # no partition has less inertia


def least_partition(space: Space, k: int, rival: Integers | None = None) -> Found:
    """The best partition that can be found. The inertia of a `rival` spares the search all that is worse."""
    # Some best partition keeps equal points together, and a constant column changes nothing.
    points, places = np.unique(space.data, axis=0, return_inverse=True)
    places = places.ravel()
    points, weights = points[:, np.ptp(points, axis=0) > 0], np.bincount(places, space.weights).astype(float)
    if k == 1 or k >= len(points):
        return Found(places * (k > 1), True)
    points = points - np.median(points, axis=0)
    if points.shape[1] == 1:
        return Found(_on_a_line(points[:, 0], weights, k)[places], True)
    rival = np.zeros(space.n, dtype=np.intp) if rival is None else rival
    rival = _after_best_move(space, rival, k)
    if len(points) > MOST_SEARCHED:
        return Found(rival, False)
    cloud = space.data - space.data[0]
    for work in MOST_WORK // 100, MOST_WORK:  # a quick search first gives the long one a tight bound
        bound = space.weights @ gaps_to_centers(cloud, means(cloud, rival, space.weights, k), rival) ** 2
        labels, is_proven = _branch_and_bound(points, weights, k, float(bound), work)
        rival = rival if labels is None else labels[places]
        if is_proven:
            return Found(rival, True)
    return Found(rival, False)


def _on_a_line(values: Floats, weights: Floats, k: int) -> Integers:
    """The best clusters of sorted values are intervals, so dynamic programming finds them (Fisher, 1958)."""
    n = len(values)
    # Extended precision, where there is one: an inertia is a difference of these running sums.
    terms = weights * values.astype(np.longdouble) ** np.arange(3)[:, None]
    masses, sums, squares = np.pad(terms.cumsum(axis=1), ((0, 0), (1, 0)))

    def inertias(starts: Integers, stops: Integers) -> Floats:
        total, mass = sums[stops] - sums[starts], masses[stops] - masses[starts]
        return squares[stops] - squares[starts] - total * total / np.maximum(mass, weights[starts])

    least = np.append(np.inf, inertias(np.zeros(n, dtype=np.intp), np.arange(1, n + 1)))  # of values[:stop]
    last_starts = []
    for count in range(2, k + 1):
        least, starts = _one_more_interval(least, inertias, count)
        last_starts.append(starts)
    labels, stop = np.zeros(n, dtype=np.intp), n
    for starts in reversed(last_starts):
        stop = starts[stop]
        labels[stop:] += 1
    return labels


def _one_more_interval(
    least: Floats, inertias: Callable[[Integers, Integers], Floats], count: int
) -> tuple[Floats, Integers]:
    """For each stop, the least inertia of `count` intervals, and where the last of them starts.

    That start never falls as the stop grows. So each round settles the stops midway between settled ones.
    """
    n = len(least) - 1
    better, best_starts = np.full_like(least, np.inf), np.full(n + 2, count - 1)
    best_starts[n + 1], settled = n - 1, np.array([count - 1, n + 1])
    while (is_open := np.diff(settled) > 1).any():
        below, above = settled[:-1][is_open], settled[1:][is_open]
        stops = (below + above) // 2
        lengths = np.minimum(best_starts[above], stops - 1) - best_starts[below] + 1
        firsts = lengths.cumsum() - lengths
        starts = np.repeat(best_starts[below] - firsts, lengths) + np.arange(lengths.sum())
        totals = least[starts] + inertias(starts, np.repeat(stops, lengths))
        better[stops] = np.minimum.reduceat(totals, firsts)
        is_best = totals == np.repeat(better[stops], lengths)
        best_starts[stops] = np.minimum.reduceat(np.where(is_best, starts, n), firsts)
        settled = np.sort(np.concatenate([settled, stops]))
    return better, best_starts


def _branch_and_bound(
    points: Floats, weights: Floats, k: int, bound: float, work: int
) -> tuple[Integers | None, bool]:
    """Place the points one by one in every way, and drop a way once its inertia reaches the bound.

    If too many ways remain, only the best go on, and then the result is not proven.
    """
    order, most = _farthest_first(points), max(1, work // (k * points.size))
    masses, centers, inertias = np.zeros((1, k)), np.zeros((1, k, points.shape[1])), np.zeros(1)
    history, is_proven = [], True
    for point, weight in zip(points[order], weights[order], strict=True):
        totals = inertias[:, None] + weight * masses / (masses + weight) * norms(point - centers) ** 2
        is_allowed = np.arange(k) <= (masses > 0).sum(axis=1, keepdims=True)  # empty clusters are all alike
        ways, labels = np.nonzero(is_allowed & (totals < bound))
        if not len(ways):
            return None, is_proven
        if len(ways) > most:
            kept, is_proven = np.argpartition(totals[ways, labels], most)[:most], False
            ways, labels = ways[kept], labels[kept]
        masses, centers, inertias = masses[ways], centers[ways], totals[ways, labels]
        joined = np.arange(len(ways)), labels
        masses[joined] += weight
        centers[joined] += (point - centers[joined]) * (weight / masses[joined])[:, None]
        history.append((ways, labels))
    best, way = np.empty(len(points), dtype=np.intp), inertias.argmin()
    for x, (ways, labels) in zip(order[::-1], history[::-1], strict=True):
        best[x], way = labels[way], ways[way]
    return best, is_proven


def _farthest_first(points: Floats) -> Integers:
    """Each point is as far as can be from those before, so that a poor placing shows early."""
    order, gaps = [], norms(points)
    for _ in points:
        order.append(x := gaps.argmax())
        gaps = np.minimum(gaps, norms(points - points[x]))
        gaps[x] = -1
    return np.array(order)


def _after_best_move(space: Space, labels: Integers, k: int) -> Integers:
    """The labels after the move of one point that lowers the inertia most, if any does (Hartigan, 1975)."""
    weights, masses = space.weights, np.bincount(labels, space.weights, k)
    centers = means(space.data, labels, weights, k)
    left = masses[labels] - weights
    is_alone = np.bincount(labels)[labels] == 1
    savings = masses[labels] / np.where(is_alone | (left <= 0), np.inf, left)
    savings *= gaps_to_centers(space.data, centers, labels) ** 2
    moved, most = labels, 0.0
    for j in range(k):
        costs = masses[j] / (masses[j] + weights) * norms(space.data - centers[j]) ** 2
        gains = np.where(labels == j, 0, weights * (savings - costs))
        if gains.max() > most:
            moved, most = labels.copy(), gains.max()
            moved[gains.argmax()] = j
    return moved
