"""A nearest center for each point."""

from typing import Any

import numpy as np
from numpy.random import Generator

from ....spec import Verdict, assignment
from ....spec.core.arrays import Integers
from ....spec.core.space import Space
from ...cases import Case, Cases, draws
from ...cases.arguments import CENTERS, METRIC, POINTS, Point
from ...cases.case import Arguments
from ..core import answers, r_forms
from ..core.marking import Shelf
from ..core.operation import Operation
from ..core.variants import FIRST, Step
from .marking import AssignMarking
from .mistakes import MISTAKES


def _centers(rng: Generator, space: Space) -> Arguments:
    """Now and then from two draws, so that some coincide."""
    centers = draws.starts(rng, space.data)
    return {"centers": centers if rng.random() < 0.8 else np.vstack([centers, draws.starts(rng, space.data)])}


def _each_point(case: Case) -> list[Arguments]:
    return [{"point": point} for point in case.arguments["points"]]


def _labels(indices: list[Any]) -> list[Any]:
    return [r_forms.dropped(index) for index in indices]


def _first_center(labels: Integers, case: Case, verdict: Verdict) -> Verdict:
    assert case.space
    distances = case.space.metric.between(case.space.data[:, None], case.arguments["centers"])
    verdicts = []
    for base in verdict.conventions["first_label"]:
        firsts = distances.argmin(axis=1) + base
        point = int((labels != firsts).argmax())
        if labels[point] == firsts[point]:
            return FIRST.holds()
        verdicts.append(
            FIRST.fails(
                "point {point} is assigned to center {own}, but center {other} is as near, and comes first",
                point=point,
                own=int(labels[point]),
                other=int(firsts[point]),
            )
        )
    return verdicts[0]


READY_MADE = (
    Shelf("scipy.cluster", "vq|py_vq"),
    Shelf("sklearn.metrics", "pairwise_distances_argmin(_min)?"),
)

OPERATION = Operation(
    name="assign",
    summary="a nearest center for each point",
    arguments=(POINTS, CENTERS, METRIC),
    answer=answers.INDICES,
    check=assignment.check_assign,
    clauses=(assignment.WELL_FORMED, assignment.NEAREST, assignment.PRECISION),
    marked=(assignment.NEAREST,),
    marking=AssignMarking(ready_made=READY_MADE),
    cases=Cases(draw=_centers, largest_size=1100),
    mistakes=MISTAKES,
    steps=(Step((Point("point"),), _each_point, instead_of=("points",), joined=_labels),),
    first_on_ties=_first_center,
)
