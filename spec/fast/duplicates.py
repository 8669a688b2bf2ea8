"""Opening merges of equal points are at 0, so nothing can refute them. A scan may start after them."""

import operator
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from ..core.arrays import Floats, Integers
from ..core.replay import Closer, Replay
from ..core.space import Space
from ..core.tolerance import Tolerance
from ..tree import Tree

Scan = Callable[[Tolerance], Replay]


def after_equal_points(tree: Tree, space: Space, scan_of: Callable[[Tree, Space], Scan]) -> Scan:
    """Scan what is left after those merges, with one weighted point for each cluster."""
    if not space.has_points or (space.data[tree.children[0, 0]] != space.data[tree.children[0, 1]]).any():
        return scan_of(tree, space)
    stand_ins = tree.order[tree.starts]  # a point of each cluster
    a, b = stand_ins[tree.children].T
    is_equal = (space.data[a] == space.data[b]).all(axis=1)
    is_equal[-1] = False  # a scan needs a row
    skipped = int(is_equal.argmin())

    kept = np.delete(np.arange(2 * tree.n - 1), tree.children[:skipped].ravel())
    leaves = kept[: tree.n - skipped]
    rest = Tree(np.searchsorted(kept, tree.children[skipped:]), tree.heights[skipped:], np.ones_like(leaves))
    rest = replace(rest, sizes=rest.fold(rest.sizes, operator.add))
    weights = tree.fold(space.weights, operator.add)[leaves]
    scan = scan_of(rest, _StandIns(space, stand_ins[leaves], weights))

    def replay(tolerance: Tolerance) -> Replay:
        lengths, margins, closer = scan(tolerance)
        if closer is not None:
            closer = Closer(skipped + closer.row, int(kept[closer.a]), int(kept[closer.b]), closer.length)
        opening_margins = 2 * space.floors(tolerance)[a[:skipped]]
        return Replay(np.append(np.zeros(skipped), lengths), np.append(opening_margins, margins), closer)

    return replay


class _StandIns(Space):
    """Some points of a space, which keep the floors that they have among all the others."""

    def __init__(self, whole: Space, points: Integers, weights: Floats) -> None:
        super().__init__(whole.data[points], metric=whole.metric, weights=weights)
        self.whole, self.points = whole, points

    def floors(self, tolerance: Tolerance) -> Floats:
        return self.whole.floors(tolerance)[self.points]
