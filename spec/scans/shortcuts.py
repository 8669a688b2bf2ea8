"""Search for two objects that are closer than the merge that first puts them in one class."""

import numpy as np

from ..arrays import Floats, first
from ..space import Space
from ..tolerance import Tolerance
from ..tree import Tree


def find_shortcut(
    tree: Tree, space: Space, tolerance: Tolerance, at_least: Floats
) -> tuple[int, int, int] | None:
    """Objects x and y, and the row that joins them, with d(x,y) surely below `at_least[row]`."""
    floors = space.floors(tolerance)
    for place, x in enumerate(tree.order[:-1].tolist()):
        others, rows = tree.order[place + 1 :], np.maximum.accumulate(tree.joints[place:])
        if at := first(
            tolerance.exceeds(at_least[rows], space.distance(x, others), floors[x] + floors[others])
        ):
            return x, int(others[at]), int(rows[at])
    return None
