"""Lloyd's iteration on many points, with Hamerly's shortcut: the same steps, for less work.

A point cannot change class until the centers have moved by its lead: how much nearer it is to its own
center than to the next. Late in a run, few points are that close to a border.
"""

import numpy as np

from ...spec.core.arrays import Floats, Integers
from ...spec.fast.threads import one_blas_thread, slices
from .centers import means
from .objects import squares
from .products import Products

BLOCK = 1 << 16  # distances that stay in a core's cache
SURELY = 1 - 1e-11  # a point moves only if rounding cannot explain its gain, so that none swings for ever


@one_blas_thread()
def approach_rest(points: Floats, masses: Floats, centers: Floats) -> Floats:
    """The centers at which no point moves, but for the rounding of their running sums."""
    n, k, products = len(points), len(centers), Products(points)
    labels, moves = np.zeros(n, dtype=np.intp), np.zeros(k)
    deadlines = np.zeros(n)  # how far `moves` may go, for a point's class, before it needs another look
    _reassign(products, centers, np.arange(n), labels, deadlines, moves)
    anchors = means(points, labels, masses, centers)
    sums, totals, sizes = np.zeros_like(anchors), np.bincount(labels, masses, k), np.bincount(labels, None, k)
    moved, seen = anchors, set()
    while (state := hash(moved.tobytes())) not in seen:
        seen.add(state)
        steps, centers = np.sqrt(squares(moved - centers)), moved
        moves += steps + steps.max()
        due = np.flatnonzero(deadlines <= moves.take(labels))
        before = labels[due]
        _reassign(products, centers, due, labels, deadlines, moves)
        is_leaving = labels[due] != before
        leaving = due[is_leaving]
        for sign, classes in (-1, before[is_leaving]), (1, labels[leaving]):
            offsets = (points[leaving] - anchors[classes]).T * masses[leaving]
            sums += sign * np.transpose([np.bincount(classes, column, k) for column in offsets])
            totals += sign * np.bincount(classes, masses[leaving], k)
            sizes += sign * np.bincount(classes, None, k)
        moved, has_points = centers.copy(), (sizes > 0) & (totals > 0)
        moved[has_points] = anchors[has_points] + sums[has_points] / totals[has_points, None]
    return centers


def _reassign(
    products: Products, centers: Floats, due: Integers, labels: Integers, deadlines: Floats, moves: Floats
) -> None:
    for block in slices(len(due), max(256, BLOCK // len(centers))):
        chosen = due[block]
        table, own = products.squares_from(centers, chosen), labels[chosen]
        entries = own * len(chosen) + np.arange(len(chosen))
        near = table.take(entries)
        table.ravel()[entries] = np.inf
        next_nearest = table.min(axis=0)
        deadlines[chosen] = moves[own] + np.sqrt(next_nearest) - np.sqrt(near)
        is_leaving = np.flatnonzero(next_nearest < SURELY * near)
        labels[chosen[is_leaving]], deadlines[chosen[is_leaving]] = table.T[is_leaving].argmin(axis=1), 0
