"""What `stage.replay` finds, without its table: each method goes to the scan that suits it."""

import functools
from collections.abc import Callable

from ..core.space import Space
from ..core.tolerance import Tolerance
from ..methods import Method
from ..stage import Closer, Replay, replay
from ..tree import Tree
from . import tuning
from .centers import CenterScan
from .classes import Classes
from .earliest_violation import EarliestViolation
from .links import LinkScan
from .row_aggregation import FoldScan


def replayer(tree: Tree, space: Space, method: Method) -> Callable[[Tolerance], Replay]:
    """Measure the tree once, to replay it under any tolerance."""
    if space.n <= tuning.SMALL:
        return functools.partial(replay, tree, space, method)
    classes = Classes(tree, space, method)
    if method.name == "single":
        return LinkScan(classes).replay
    if method.uses_centers and space.has_points:
        return _sparing(classes, CenterScan(classes))
    return _sparing(classes, FoldScan(classes, tree.heights))


def _sparing(classes: Classes, scan: CenterScan | FoldScan) -> Callable[[Tolerance], Replay]:
    """A wider tolerance refutes no earlier row, so a finding that survives it needs no second scan."""
    findings: dict[Tolerance, Closer | None] = {}

    def replay_under(tolerance: Tolerance) -> Replay:
        for narrow, closer in findings.items():
            if tolerance == narrow.blurred and scan.lengths is not None:
                referee = EarliestViolation(classes, scan.lengths, tolerance)
                referee.uphold(closer)
                if referee.closer == closer:
                    return referee.replay()
        truth = scan.replay(tolerance)
        findings[tolerance] = truth.closer
        return truth

    return replay_under
