"""The direct method on a table, sped up by remembering each class's nearest neighbor."""

import numpy as np

from ...spec.core.arrays import Floats
from .updates import update


def merge_nearest_pairs(table: Floats, masses: Floats, method: str) -> Floats:
    """Links (i, j, dissimilarity), in which the class of i absorbs that of j. The table is overwritten."""
    n, masses = len(table), masses.copy()
    np.fill_diagonal(table, np.inf)
    # A gap is a lower bound on its row, made exact only when it is the least of all.
    neighbors, gaps, links = table.argmin(axis=1), table.min(axis=1), np.empty((n - 1, 3))
    for link in links:
        while table[(a := gaps.argmin()), (b := neighbors[a])] != gaps[a]:
            neighbors[a] = table[a].argmin()
            gaps[a] = table[a, neighbors[a]]
        link[:] = a, b, gaps[a]
        row = update(method, table[a], table[b], gaps[a], masses[a], masses[b], masses)
        row[a] = row[b] = gaps[b] = table[:, b] = np.inf
        table[a] = table[:, a] = row
        masses[a] += masses[b]
        neighbors[a] = row.argmin()
        gaps[a] = row[neighbors[a]]
    return links
