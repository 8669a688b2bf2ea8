"""What the plain replay of `check_linkage` finds, without its table. Each method has a scan."""

from collections.abc import Callable

from ..core.method import Method
from ..core.replay import Closer, Replay
from ..core.space import Space
from ..core.tolerance import Tolerance
from ..tree import Tree
from . import tuning
from .centers import CenterScan
from .clusters import Clusters
from .earliest_violation import EarliestViolation
from .links import LinkScan
from .row_aggregation import FoldScan


def fast_replay(tree: Tree, space: Space, method: Method) -> Callable[[Tolerance], Replay] | None:
    """Measure the tree once, to replay it under any tolerance. None if the plain replay is faster."""
    if space.n <= tuning.SMALL:
        return None
    clusters = Clusters(tree, space, method)
    if method.name == "single":
        return LinkScan(clusters).replay
    if method.uses_centers and space.has_points:
        return _sparing(clusters, CenterScan(clusters))
    return _sparing(clusters, FoldScan(clusters, tree.heights))


def _sparing(clusters: Clusters, scan: CenterScan | FoldScan) -> Callable[[Tolerance], Replay]:
    """A wider tolerance refutes no earlier row, so a finding that survives it needs no second scan."""
    findings: dict[Tolerance, Closer | None] = {}

    def replay_under(tolerance: Tolerance) -> Replay:
        for narrow, closer in findings.items():
            if tolerance == narrow.blurred and scan.lengths is not None:
                referee = EarliestViolation(clusters, scan.lengths, tolerance)
                referee.uphold(closer)
                if referee.closer == closer:
                    return referee.replay()
        truth = scan.replay(tolerance)
        findings[tolerance] = truth.closer
        return truth

    return replay_under
