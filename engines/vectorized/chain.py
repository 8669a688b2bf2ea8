"""Follow a chain of nearest neighbors until two clusters are each other's nearest, and merge them.

This is right under the median condition: a merge never comes nearer to a third cluster than its parts were.
A chain tends to stay in one region, so few merged clusters are alive at a time, and only they keep a row
of dissimilarities. A lone point's row is measured again whenever it is needed.
"""

from typing import NamedTuple

import numpy as np

from ...spec.core.arrays import Floats, Integers
from ...spec.fast.compiled import compiled
from ...spec.fast.memory import require_tables
from .rows import fill_with_distances, place_of_least, require_finite
from .updates import update

FREE = -1
_update = compiled(update)


class Clusters(NamedTuple):
    """The living clusters fill the first slots, and a row has an entry for each slot."""

    table: Floats  # between the points; if it is empty, they are measured from `columns`
    columns: Floats  # one row for each axis
    is_manhattan: bool  # or Euclidean
    masses: Floats
    owners: Integers  # the point by which each slot's cluster is known
    slots: Integers  # of each owner
    rows: Floats
    keepers: Integers  # the owner of each row, or FREE


def merge_along_chains(data: Floats, masses: Floats, method: str, metric: str | None = None) -> Floats:
    """Links (i, j, dissimilarity), lowest first. `data` is a table, or points if a metric is given."""
    n, nothing = len(data), np.empty((0, 0))
    require_tables(n, 0.5 if metric else 1.5)
    source = (nothing, data.T.copy(), metric == "manhattan") if metric else (data, nothing, False)
    rows, keepers = np.empty((n // 2, n)), np.full(n // 2, FREE)
    links = _follow(Clusters(*source, masses.copy(), np.arange(n), np.arange(n), rows, keepers), method)
    return links[np.argsort(links[:, 2], kind="stable")]


@compiled
def _follow(clusters: Clusters, method: str) -> Floats:
    n, masses, owners, slots = len(clusters.masses), clusters.masses, clusters.owners, clusters.slots
    links, heights = np.empty((n - 1, 3)), np.zeros(n)
    chain, is_chained, length = np.zeros(n, np.intp), np.zeros(n, np.bool_), 1
    tip_row, previous_row, used = np.empty(n), np.empty(n), 0
    for step in range(n - 1):
        count, start = n - step, length
        while True:
            tip = chain[length - 1]
            is_chained[tip], tip_row, previous_row = True, previous_row, tip_row
            _fill(tip_row[:count], tip, clusters, used)
            nearest = place_of_least(tip_row[:count])
            gap = require_finite(tip_row[nearest])
            # Only a tie, or rounding, can lead further back than the previous cluster.
            if length > 1 and (tip_row[slots[chain[length - 2]]] == gap or is_chained[owners[nearest]]):
                break
            chain[length], length = owners[nearest], length + 1
        previous = chain[length - 2]
        if length == start:
            _fill(previous_row[:count], previous, clusters, used)
        a, b = slots[previous], slots[tip]
        # Rounding must not put a cluster below its parts.
        heights[previous] = max(tip_row[a], heights[previous], heights[tip])
        links[step, 0], links[step, 1], links[step, 2] = previous, tip, heights[previous]
        merged = _update(
            method, previous_row[:count], tip_row[:count], tip_row[a], masses[a], masses[b], masses[:count]
        )
        used = _absorb(previous, tip, merged, clusters, used)
        is_chained[previous], length = False, max(length - 2, 1)  # an empty chain restarts at the new cluster
    return links


@compiled
def _fill(row: Floats, x: int, clusters: Clusters, used: int) -> None:
    """Write the row of the cluster of x. Only the first `used` rows have ever been kept."""
    table, columns, is_manhattan, _, owners, slots, rows, keepers = clusters
    for kept in range(used):
        if keepers[kept] == x:
            _copy(rows[kept], row)
            return
    if len(table):
        for y in range(len(row)):
            row[y] = table[x, owners[y]]
    else:
        fill_with_distances(row, columns, slots[x], is_manhattan)
    for kept in range(used):
        if keepers[kept] != FREE:
            row[slots[keepers[kept]]] = rows[kept, slots[x]]
    row[slots[x]] = np.inf


@compiled
def _absorb(i: int, j: int, merged: Floats, clusters: Clusters, used: int) -> int:
    """Give the merged row to the cluster of i, and the slot of j to the last cluster. Give the rows used."""
    _, columns, _, masses, owners, slots, rows, keepers = clusters
    a, b, last, free = slots[i], slots[j], len(merged) - 1, used
    for kept in range(used):
        if keepers[kept] == i or keepers[kept] == j or keepers[kept] == FREE:
            keepers[kept], free = FREE, min(free, kept)
        else:
            rows[kept, a] = merged[slots[keepers[kept]]]
            rows[kept, b] = rows[kept, last]
    masses[a] += masses[b]
    merged[a] = np.inf
    merged[b], masses[b], owners[b] = merged[last], masses[last], owners[last]
    slots[owners[b]] = b
    for column in columns:
        column[b] = column[last]
    keepers[free] = i
    _copy(merged, rows[free, :last])
    return max(used, free + 1)


@compiled
def _copy(source: Floats, target: Floats) -> None:
    for y in range(len(target)):
        target[y] = source[y]
