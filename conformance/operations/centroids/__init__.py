"""The mean of each cluster."""

from ....spec import inertia
from ...cases import Cases, draws
from ...cases.arguments import LABELS, POINTS, WEIGHTS
from ..core import answers
from ..core.operation import Operation
from .mistakes import MISTAKES

OPERATION = Operation(
    name="centroids",
    summary="the mean of each cluster",
    arguments=(POINTS, LABELS, WEIGHTS),
    answer=answers.CENTERS,
    check=inertia.check_centroids,
    clauses=(inertia.CENTROIDS_WELL_FORMED, inertia.MEAN, inertia.CENTROIDS_PRECISION),
    marked=(inertia.MEAN,),
    cases=Cases(draw=lambda rng, space: {"labels": draws.labels(rng, space.n)}, largest_size=1100),
    mistakes=MISTAKES,
)
