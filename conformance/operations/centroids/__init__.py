"""The mean of each cluster."""

from typing import Any

import numpy as np

from ....spec import inertia
from ...cases import Case, Cases, draws
from ...cases.arguments import CENTERS, CLUSTER, LABELS, POINTS, WEIGHTS
from ...cases.case import Arguments
from ..core import answers, r_forms
from ..core.marking import Shelf
from ..core.operation import Operation
from ..core.variants import Step, clusters_of
from .marking import CentroidsMarking
from .mistakes import MISTAKES


def _each_cluster(case: Case) -> list[Arguments]:
    return [{"cluster": cluster} for cluster in clusters_of(case)]


def _rows(centers: list[Any]) -> list[Any]:
    """Each may be a vector, or a table of one row."""
    return [r_forms.vector(r_forms.dropped(r_forms.unnamed(center))) for center in centers]


def _former_centers(case: Case) -> list[Arguments]:
    return [{"centers": np.array([cluster[0] for cluster in clusters_of(case)])}]


STEPS = (
    Step((CLUSTER,), _each_cluster, instead_of=("points", "labels"), joined=_rows),
    Step((CENTERS,), _former_centers),
)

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
    steps=STEPS,
)
