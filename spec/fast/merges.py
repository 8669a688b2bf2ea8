"""What the plain replay of `check_linkage` finds, without its table. Each method has a scan."""

from ..core.method import Method
from ..core.replay import Closer, Replay
from ..core.space import Space
from ..core.tolerance import Tolerance
from ..tree import Tree
from . import tuning
from .centers import CenterScan
from .clusters import Clusters
from .duplicates import Scan, after_equal_points
from .earliest_violation import EarliestViolation
from .links import LinkScan
from .row_aggregation import FoldScan


def fast_replay(tree: Tree, space: Space, method: Method) -> Scan | None:
    """Measure the tree once, to replay it under any tolerance. None if the plain replay is faster."""
    if space.n <= tuning.SMALL:
        return None
    if method.name == "single":
        return LinkScan(Clusters(tree, space, method)).replay
    if method.uses_centers and space.has_points:
        return _sparing(CenterScan(Clusters(tree, space, method)))
    return after_equal_points(
        tree, space, lambda rest, points: _sparing(FoldScan(Clusters(rest, points, method), rest.heights))
    )


def _sparing(scan: CenterScan | FoldScan) -> Scan:
    """A wider tolerance refutes no earlier row, so a finding that survives it needs no second scan."""
    findings: dict[Tolerance, Closer | None] = {}

    def replay_under(tolerance: Tolerance) -> Replay:
        for narrow, closer in findings.items():
            if tolerance == narrow.blurred and scan.lengths is not None:
                referee = EarliestViolation(scan.clusters, scan.lengths, tolerance)
                referee.uphold(closer)
                if referee.closer == closer:
                    return referee.replay()
        truth = scan.replay(tolerance)
        findings[tolerance] = truth.closer
        return truth

    return replay_under
