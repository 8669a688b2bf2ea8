"""The dendrogram of a spanning tree, in about log n rounds over whole arrays instead of n steps.

In a round, every part takes its earliest edge. The parts that these edges connect become one, and they
do so one at a time around their earliest edge. So its edges are a chain of the dendrogram, each merge
the parent of the one before, until the new part's own earliest edge. Later ones wait for a later round.
"""

import numpy as np

from ..core.arrays import Floats, Integers
from ..tree import Tree


def contracted_tree(ends: Integers, lengths: Floats) -> Tree | None:
    """Add the edges in order, as `hierarchy_of_edges` does. None if they close a cycle."""
    n, last = len(ends) + 1, len(ends)
    parents = np.empty(2 * n - 1, dtype=np.intp)  # the row that merges each cluster
    sizes = np.ones(2 * n, dtype=np.intp)
    edges, a, b = np.arange(last), ends[:, 0], ends[:, 1]  # the edges that are left, and their two parts
    waiting, within = edges[:0], edges[:0]  # the edges that are in no chain yet, and the part of each
    parents[:n] = earliest = _earliest_edges(a, b, n)
    hanging = np.bincount(earliest, minlength=n)  # at each row, the points that join its chain from aside
    while len(edges):
        if (a == b).any() or (earliest == len(edges)).any():
            return None
        new_part = _contract(a, b, earliest)
        is_left = np.ones(len(edges), dtype=bool)
        is_left[earliest] = False
        waiting, within = np.append(waiting, edges[~is_left]), new_part[np.append(within, a[~is_left])]
        edges, a, b = edges[is_left], new_part[a[is_left]], new_part[b[is_left]]
        earliest = _earliest_edges(a, b, new_part.max() + 1)
        exits = np.append(edges, last)[earliest]
        is_due = waiting < exits[within]
        chains, rows = np.divmod(np.sort(within[is_due] * n + waiting[is_due]), n)
        waiting, within = waiting[~is_due], within[~is_due]

        tops = np.flatnonzero(np.append(chains[1:] != chains[:-1], True))
        parents[n + rows[:-1]], parents[n + rows[tops]] = rows[1:], exits
        running = hanging[rows].cumsum()
        sizes[n + rows] = running - np.append(0, running[tops])[chains]
        np.add.at(hanging, exits, sizes[n + rows[tops]])
    return Tree(_children(parents[:-1]), lengths, sizes[:-1])


def _earliest_edges(a: Integers, b: Integers, count: int) -> Integers:
    """For each part, the place of its first edge; or one past the last, if it has none."""
    earliest, places = np.full(count, len(a)), np.arange(len(a))
    np.minimum.at(earliest, a, places)
    np.minimum.at(earliest, b, places)
    return earliest


def _contract(a: Integers, b: Integers, earliest: Integers) -> Integers:
    """Number the new parts. Following earliest edges leads to two parts that chose the same one."""
    parts = np.arange(len(earliest))
    leads_to = (a + b)[earliest] - parts
    is_root = (leads_to[leads_to] == parts) & (parts < leads_to)
    leads_to[is_root] = parts[is_root]
    while not np.array_equal(further := leads_to[leads_to], leads_to):
        leads_to = further
    return (is_root.cumsum() - 1)[leads_to]


def _children(parents: Integers) -> Integers:
    """The two clusters that each row merges."""
    clusters, rows = np.arange(len(parents)), len(parents) // 2
    one, both = np.empty(rows, dtype=np.intp), np.zeros(rows, dtype=np.intp)
    one[parents] = clusters
    np.add.at(both, parents, clusters)
    return np.column_stack([one, both - one])
