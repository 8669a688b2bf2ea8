"""Search for two objects that are closer than the merge that first puts them in one class."""

from collections.abc import Callable

import numpy as np

from ..core.arrays import Floats, first
from ..core.space import Space
from ..core.tolerance import Tolerance
from ..methods import METHODS
from ..tree import Tree, largest_between
from . import tuning
from .classes import Classes
from .links import LinkScan

Shortcut = tuple[int, int, int]


def shortcut_finder(tree: Tree, space: Space) -> Callable[[Tolerance, Floats], Shortcut | None]:
    """Give a search for objects x and y, and the row that joins them, with d(x,y) below `at_least[row]`."""

    def on_the_table(tolerance: Tolerance, at_least: Floats) -> Shortcut | None:
        steps = largest_between(tree.order, tree.joints + 1)
        at = first(
            tolerance.exceeds(np.append(0, at_least)[steps], space.table, space.pair_floors(tolerance))
        )
        return (at[0], at[1], int(steps[at]) - 1) if at else None

    if space.n <= tuning.SMALL:
        return on_the_table
    scan = LinkScan(Classes(tree, space, METHODS["single"]))

    def among_links(tolerance: Tolerance, at_least: Floats) -> Shortcut | None:
        at = first(scan.at_most(space.floors(tolerance), tolerance.relative) < at_least)
        return (*scan.link(at[0]), at[0]) if at else None

    return among_links
