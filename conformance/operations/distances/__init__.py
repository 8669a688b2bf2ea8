"""The distance between each two points."""

from ....spec import distance
from ...cases import Cases
from ...cases.arguments import METRIC, POINTS
from ..core import answers
from ..core.marking import Shelf
from ..core.operation import Operation
from .marking import DistancesMarking
from .mistakes import MISTAKES

READY_MADE = (
    Shelf("scipy.spatial", "pdist|cdist|distance_matrix"),
    Shelf("sklearn.metrics", "(pairwise|euclidean|manhattan)_distances"),
    Shelf("stats", "dist", language="r"),
)

OPERATION = Operation(
    name="distances",
    summary="the distance between each two points",
    arguments=(POINTS, METRIC),
    answer=answers.TABLE,
    check=distance.check_distances,
    clauses=(
        distance.WELL_FORMED,
        distance.VALUE,
        distance.NON_NEGATIVE,
        distance.ZERO_DIAGONAL,
        distance.SYMMETRY,
        distance.SEPARATION,
        distance.TRIANGLE,
        distance.PRECISION,
    ),
    marked=(distance.VALUE,),
    marking=DistancesMarking(ready_made=READY_MADE),
    cases=Cases(manhattan_share=0.5),
    mistakes=MISTAKES,
)
