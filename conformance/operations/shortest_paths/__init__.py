"""The least sum of steps between each two points."""

from ....spec import paths
from ...cases import Cases
from ...cases.arguments import DISSIMILARITY
from ..core import answers
from ..core.operation import Operation
from .mistakes import MISTAKES

OPERATION = Operation(
    name="shortest_paths",
    summary="the least sum of steps between each two points",
    arguments=(DISSIMILARITY,),
    answer=answers.TABLE,
    check=paths.check_shortest_paths,
    clauses=(paths.WELL_FORMED, paths.LEAST_SUM, paths.PRECISION),
    marked=(paths.LEAST_SUM,),
    cases=Cases(rounds=2),
    mistakes=MISTAKES,
)
