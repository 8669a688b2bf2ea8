"""The between-cluster inertia over the within-cluster inertia, each by its degrees of freedom."""

import math

from ....spec.beyond import calinski_harabasz as chapter
from ...cases import Case, Cases, draws
from ...cases.arguments import LABELS, POINTS
from ..core import answers
from ..core.marking import Shelf
from ..core.operation import Operation
from .marking import IndexMarking
from .mistakes import MISTAKES


def _has_an_index(case: Case) -> bool:
    if case.space is None or not 1 < case.cluster_count < case.size:
        return False
    return chapter.calinski_harabasz(case.space, case.arguments["labels"]) < math.inf


OPERATION = Operation(
    name="calinski_harabasz",
    summary="the between-cluster inertia over the within-cluster inertia, each by its degrees of freedom",
    arguments=(POINTS, LABELS),
    answer=answers.NUMBER,
    check=chapter.check_calinski_harabasz,
    clauses=(chapter.WELL_FORMED, chapter.VALUE, chapter.PRECISION),
    marked=(chapter.VALUE,),
    marking=IndexMarking(
        ready_made=(Shelf("sklearn.metrics", "calinski_harabasz_score"), Shelf("fpc", "calinhara", "r"))
    ),
    cases=Cases(
        draw=lambda rng, space: {
            "points": draws.nearer(space.data),
            "labels": draws.scored_labels(rng, space),
        },
        allows=_has_an_index,
        rounds=2,
    ),
    mistakes=MISTAKES,
)
