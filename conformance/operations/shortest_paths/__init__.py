"""The least sum of steps between each two points."""

from ....spec import paths
from ...cases import Cases
from ...cases.arguments import DISSIMILARITY
from ..core import answers
from ..core.marking import Marking, Shelf
from ..core.operation import Operation
from .mistakes import MISTAKES

READY_MADE = (
    Shelf("scipy.sparse.csgraph", "shortest_path|floyd_warshall|dijkstra|johnson"),
    Shelf("networkx", r"floyd_warshall\w*|all_pairs_\w+_path_length"),
)

OPERATION = Operation(
    name="shortest_paths",
    summary="the least sum of steps between each two points",
    arguments=(DISSIMILARITY,),
    answer=answers.TABLE,
    check=paths.check_shortest_paths,
    clauses=(paths.WELL_FORMED, paths.LEAST_SUM, paths.PRECISION),
    marked=(paths.LEAST_SUM,),
    marking=Marking(ready_made=READY_MADE),
    cases=Cases(rounds=2),
    mistakes=MISTAKES,
)
