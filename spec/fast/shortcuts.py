"""Search for two points that are closer than the merge that first puts them in one cluster."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ..core.arrays import Floats
from ..core.space import Space
from ..core.tolerance import Tolerance
from ..methods import METHODS
from ..tree import Tree
from . import tuning
from .clusters import Clusters
from .links import LinkScan


class Shortcut(NamedTuple):
    """x and y are closer than the merge of `row`, which first puts them in one cluster."""

    x: int
    y: int
    row: int


def fast_shortcut(tree: Tree, space: Space) -> Callable[[Tolerance, Floats], Shortcut | None] | None:
    """Give a search for a shortcut below `at_least[row]`. None if the plain search is faster."""
    if space.n <= tuning.SMALL:
        return None
    scan = LinkScan(Clusters(tree, space, METHODS["single"]))

    def among_links(tolerance: Tolerance, at_least: Floats) -> Shortcut | None:
        suspects = scan.at_most(space.floors(tolerance), tolerance.relative) < at_least
        for row in np.flatnonzero(suspects).tolist():
            x, y = scan.link(row)
            if space.measure(x, y, tolerance)[2] < at_least[row]:
                return Shortcut(x, y, row)
        return None

    return among_links
