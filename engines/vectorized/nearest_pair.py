"""The direct method on a table, sped up by remembering each class's nearest neighbor."""

import numpy as np

from ...spec.arrays import Floats
from .updates import ON_SQUARES, UPDATES, ward_factor


def merge_nearest_pairs(table: Floats, masses: Floats, method: str) -> Floats:
    """Links (i, j, height) between an object of each class, in order. The table is overwritten."""
    n, update, masses = len(table), UPDATES[method], masses.copy()
    if method in ON_SQUARES:
        table *= table
    if method == "ward":
        table *= ward_factor(masses[:, None], masses)
    np.fill_diagonal(table, np.inf)
    # A gap is a lower bound on its row, made exact only when it is the least of all.
    neighbors, gaps, links = table.argmin(axis=1), table.min(axis=1), np.empty((n - 1, 3))
    for link in links:
        while table[(a := gaps.argmin()), (b := neighbors[a])] != gaps[a]:
            neighbors[a] = table[a].argmin()
            gaps[a] = table[a, neighbors[a]]
        link[:] = a, b, gaps[a]
        row = update(table[a], table[b], gaps[a], masses[a], masses[b], masses)
        row[a] = row[b] = gaps[b] = table[:, b] = np.inf
        table[a] = table[:, a] = row
        masses[a] += masses[b]
        neighbors[a] = row.argmin()
        gaps[a] = row[neighbors[a]]
    if method in ON_SQUARES:
        links[:, 2] = np.sqrt(links[:, 2])
    return links
