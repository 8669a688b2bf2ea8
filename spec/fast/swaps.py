"""The costs of k-medoids, in one pass over the table."""

import numpy as np

from ..core.arrays import Floats, Integers
from ..core.space import Space
from . import tuning
from .threads import in_threads, slices
from .tiles import Tiles


def scan_costs_as_medoid(space: Space, labels: Integers) -> Floats:
    tiles, costs = Tiles(space), np.empty(space.n)
    for members in np.split(np.argsort(labels), np.bincount(labels).cumsum()[:-1]):
        for block in slices(len(members), tuning.BLOCK // max(1, len(members))):
            costs[members[block]] = tiles.between(members[block], members).sum(axis=1)
    return costs


def scan_best_swap(space: Space, to_medoids: Floats) -> tuple[float, int, int]:
    """A point goes to the new medoid or stays. If its own medoid leaves, it has its second nearest."""
    tiles, (k, n) = Tiles(space), to_medoids.shape
    padded = np.vstack([to_medoids, np.full(n, np.inf)])
    nearest, second = np.partition(padded, 1, axis=0)[:2]
    belongs = (to_medoids.argmin(axis=0)[:, None] == np.arange(k)).astype(float)

    def best_among(band: slice) -> tuple[float, int, int]:
        rows, costs = tiles.rows(band), []
        for block in slices(len(rows), tuning.BLOCK // 4 // n):
            capped = np.minimum(rows[block], second)
            if_lost = capped @ belongs
            if_kept = np.minimum(capped, nearest, out=capped) @ belongs
            costs.append(if_kept.sum(axis=1, keepdims=True) - if_kept + if_lost)
        table = np.concatenate(costs)
        entering, leaving = np.unravel_index(table.argmin(), table.shape)
        return float(table.min()), int(leaving), band.start + int(entering)

    return min(in_threads(best_among, slices(n, 4 * tuning.BLOCK // n)))
