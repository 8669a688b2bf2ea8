"""What `stage.replay` finds, without its table: each method goes to the scan that suits it."""

import functools
from collections.abc import Callable

from ..methods import Method
from ..space import Space
from ..stage import Replay, replay
from ..tolerance import Tolerance
from ..tree import Tree
from . import tuning
from .centers import CenterScan
from .classes import Classes
from .folds import FoldScan
from .links import LinkScan


def replayer(tree: Tree, space: Space, method: Method) -> Callable[[Tolerance], Replay]:
    """Measure the tree once, to replay it under any tolerance."""
    if space.n <= tuning.SMALL:
        return functools.partial(replay, tree, space, method)
    classes = Classes(tree, space, method)
    if method.name == "single":
        return LinkScan(classes).replay
    if method.uses_centers and space.has_points:
        return CenterScan(classes).replay
    return FoldScan(classes, tree.heights).replay
