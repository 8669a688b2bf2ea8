"""Borůvka's algorithm: every component takes its shortest way out, so their number at least halves."""

import numpy as np

from ...spec.core.arrays import Floats, Integers
from .box_search import BoxSearch
from .union_find import follow_exits


def boruvka(points: Floats, power: float) -> Integers:
    """The ends of a minimum spanning tree's edges, in the norm of this power. No two points are equal."""
    n, search = len(points), BoxSearch(points, power)
    labels, count, edges = np.arange(n), n, [np.empty((0, 2), dtype=np.intp)]
    # No point of another component is nearer than its gap. If its target is in one, it is that near.
    targets, gaps = np.arange(n), np.zeros(n)
    while count > 1:
        search.recall(labels, targets, gaps)
        is_known, shortest = labels[targets] != labels, np.full(count, np.inf)
        np.minimum.at(shortest, labels[is_known], gaps[is_known])
        largest = np.bincount(labels).argmax()  # is spared the search: the others will come to it
        asking = np.flatnonzero(~is_known & (gaps < shortest[labels]) & (labels != largest))
        if len(asking):
            targets[asking], found = search.nearest_outside(asking, labels, shortest)
            gaps[asking] = np.maximum(gaps[asking], found)
        known = np.flatnonzero((labels[targets] != labels) & (labels != largest))
        shortest[:] = np.inf
        np.minimum.at(shortest, labels[known], gaps[known])
        exits, best = (
            np.full(count, (labels == largest).argmax()),
            known[gaps[known] == shortest[labels[known]]],
        )
        exits[labels[best]] = best
        leads_to = labels[targets[exits]]
        leads_to[largest] = largest
        roots = follow_exits(leads_to)
        is_root = roots == np.arange(count)
        edges.append(np.column_stack([exits, targets[exits]])[~is_root])
        labels, count = (np.cumsum(is_root) - 1)[roots][labels], int(is_root.sum())
    return np.vstack(edges)
