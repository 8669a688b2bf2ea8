"""Centroid and median linkage on points: the direct method on the clusters' centers, with no table.

Each cluster remembers the nearest of those made before it. If that one merges, the gap stays a lower bound,
and is made exact again only when it is the least of all.
"""

import numpy as np

from ...spec.core.arrays import Floats, Integers
from ...spec.fast.compiled import compiled
from .rows import fill_with_squares, place_of_least, require_finite


@compiled
def merge_nearest_centers(points: Floats, masses: Floats, is_median: bool) -> Floats:
    """Links (i, j, squared distance). The living clusters fill the first slots."""
    n = len(points)
    columns, masses, links = points.T.copy(), masses.copy(), np.empty((n - 1, 3))
    # Clusters are numbered in the order of their making. Each is known in the links by its owner, a point.
    numbers, owners, slots = np.arange(n), np.arange(n), np.arange(2 * n)  # a merged cluster's slot is −1
    gaps, neighbors, row = np.full(n, np.inf), np.zeros(n, np.intp), np.empty(n)
    for x in range(1, n):
        neighbors[x], gaps[x] = _nearest_older(x, columns, numbers, row[:x])
    for step in range(n - 1):
        last, made = n - 1 - step, n + step
        a = place_of_least(gaps[: last + 1])
        while slots[neighbors[a]] < 0:
            neighbors[a], gaps[a] = _nearest_older(a, columns, numbers, row[: last + 1])
            a = place_of_least(gaps[: last + 1])
        b, gap = slots[neighbors[a]], require_finite(gaps[a])
        if masses[a] < masses[b]:  # moving from the heavier part keeps its digits
            a, b = b, a
        links[step, 0], links[step, 1], links[step, 2] = owners[a], owners[b], gap

        masses[a] += masses[b]
        share = 0.5 if is_median else masses[b] / masses[a]
        for column in columns:
            column[a] += share * (column[b] - column[a])
            column[b] = column[last]
        slots[numbers[a]], slots[numbers[b]], slots[made], numbers[a] = -1, -1, a, made
        if b != last:
            numbers[b], owners[b], masses[b] = numbers[last], owners[last], masses[last]
            neighbors[b], gaps[b], slots[numbers[last]] = neighbors[last], gaps[last], b
        neighbors[slots[made]], gaps[slots[made]] = _nearest_older(slots[made], columns, numbers, row[:last])
    return links


@compiled
def _nearest_older(x: int, columns: Floats, numbers: Integers, row: Floats) -> tuple:
    """The number of the nearest cluster that was made before the one in slot x, and its squared distance."""
    fill_with_squares(row, columns, x)
    own = numbers[x]
    for y in range(len(row)):
        row[y] = row[y] if numbers[y] < own else np.inf
    nearest = place_of_least(row)
    return numbers[nearest], row[nearest]
