"""Lloyd's iteration on many points, with Hamerly's shortcut: the same steps, for less work.

A point cannot change cluster until the centers have moved by its lead: how much nearer it is to its own
center than to the next. Late in a run, few points are that close to a border.
"""

from typing import NamedTuple

import numpy as np

from ...spec.core.arrays import Floats, Integers
from ...spec.fast.compiled import compiled
from .objects import squares

SURELY = 1 - 1e-11  # a point moves only if rounding cannot explain its gain, so that none swings for ever


class Sums(NamedTuple):
    """Of each cluster's points, measured from the first that joined it, to keep the digits."""

    anchors: Floats
    offsets: Floats
    masses: Floats
    sizes: Integers


def approach_rest(points: Floats, masses: Floats, centers: Floats) -> tuple[Floats, Integers]:
    """The centers and labels at which no point moves, but for the rounding of the running sums."""
    points, n, k = np.ascontiguousarray(points), len(points), len(centers)
    sums = Sums(np.zeros(centers.shape), np.zeros(centers.shape), np.zeros(k), np.zeros(k, dtype=np.intp))
    labels, moves, seen = np.full(n, -1), np.zeros(k), set()
    deadlines = np.zeros(n)  # how far `moves` may go, for a point's cluster, before it needs another look
    while (state := hash(centers.tobytes())) not in seen:
        seen.add(state)
        _reassign(points, masses, centers.T.copy(), labels, deadlines, moves, sums)
        moved, has_points = centers.copy(), (sums.sizes > 0) & (sums.masses > 0)
        moved[has_points] = (
            sums.anchors[has_points] + sums.offsets[has_points] / sums.masses[has_points, None]
        )
        steps, centers = np.sqrt(squares(moved - centers)), moved
        moves += steps + steps.max()
    return centers, labels


@compiled
def _reassign(
    points: Floats,
    masses: Floats,
    columns: Floats,
    labels: Integers,
    deadlines: Floats,
    moves: Floats,
    sums: Sums,
) -> None:
    """`columns` holds the centers, with one row for each axis."""
    row = np.empty(len(moves))
    for x in range(len(points)):
        own = labels[x]
        if deadlines[x] > moves[own]:
            continue
        row[:] = 0
        for axis in range(len(columns)):
            coordinate = points[x, axis]
            for center in range(len(row)):
                row[center] += (columns[axis, center] - coordinate) ** 2
        nearest, least, second = 0, np.inf, np.inf
        for center in range(len(row)):
            nearest = center if row[center] < least else nearest
            least, second = min(least, row[center]), min(second, max(least, row[center]))
        if own < 0 or least < SURELY * row[own]:
            if own >= 0:
                _count(points, x, masses[x], -1, own, sums)
            _count(points, x, masses[x], 1, nearest, sums)
            labels[x] = nearest
        lead = np.sqrt(second) - np.sqrt(least) if labels[x] == nearest else 0.0
        deadlines[x] = moves[labels[x]] + lead


@compiled
def _count(points: Floats, x: int, mass: float, sign: int, cluster: int, sums: Sums) -> None:
    """Add a point to a cluster's sums, or take it out of them."""
    if sums.sizes[cluster] == 0:
        sums.masses[cluster] = 0
        for axis in range(points.shape[1]):
            sums.anchors[cluster, axis], sums.offsets[cluster, axis] = points[x, axis], 0
    sums.sizes[cluster] += sign
    sums.masses[cluster] += sign * mass
    for axis in range(points.shape[1]):
        sums.offsets[cluster, axis] += sign * mass * (points[x, axis] - sums.anchors[cluster, axis])
