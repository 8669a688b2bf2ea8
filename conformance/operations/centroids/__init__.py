"""The mean of each cluster."""

from ....spec import inertia
from ...cases import Cases, draws
from ...cases.arguments import LABELS, POINTS, WEIGHTS
from ..core import answers
from ..core.marking import Shelf
from ..core.operation import Operation
from .marking import CentroidsMarking
from .mistakes import MISTAKES

OPERATION = Operation(
    name="centroids",
    summary="the mean of each cluster",
    arguments=(POINTS, LABELS, WEIGHTS),
    answer=answers.CENTERS,
    check=inertia.check_centroids,
    clauses=(inertia.CENTROIDS_WELL_FORMED, inertia.MEAN, inertia.CENTROIDS_PRECISION),
    marked=(inertia.MEAN,),
    marking=CentroidsMarking(ready_made=(Shelf("scipy.cluster", "update_cluster_means"),)),
    cases=Cases(draw=lambda rng, space: {"labels": draws.labels(rng, space.n)}, largest_size=1100),
    mistakes=MISTAKES,
)
