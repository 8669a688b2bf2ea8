"""The distance between each two points."""

import math
from typing import Any

import numpy as np

from ....spec import distance
from ...cases import Case, Cases
from ...cases.arguments import METRIC, POINTS, Coordinates, Point
from ...cases.case import Arguments
from ..core import answers, r_forms
from ..core.marking import Shelf
from ..core.operation import Operation
from ..core.variants import Step
from .marking import DistancesMarking
from .mistakes import MISTAKES

READY_MADE = (
    Shelf("scipy.spatial", "pdist|cdist|distance_matrix"),
    Shelf("sklearn.metrics", "(pairwise|euclidean|manhattan)_distances"),
    Shelf("stats", "dist", language="r"),
)


def _each_pair(case: Case) -> list[Arguments]:
    return [{"x": x, "y": y} for x in case.arguments["points"] for y in case.arguments["points"]]


def _table(distances: list[Any]) -> list[list[Any]]:
    n, entries = math.isqrt(len(distances)), r_forms.dropped(distances)
    return [entries[row * n : (row + 1) * n] for row in range(n)]


def _to_each_half(case: Case) -> list[Arguments]:
    points = case.arguments["points"]
    return [{"first": points, "second": half} for half in np.array_split(points, 2)]


def _side_by_side(tables: list[Any]) -> Any:
    left, right = map(r_forms.vector, tables)
    if len(left) != len(right):
        return tables
    return [r_forms.vector(start) + r_forms.vector(end) for start, end in zip(left, right, strict=True)]


STEPS = (
    Step((Point("x"), Point("y")), _each_pair, instead_of=("points",), joined=_table),
    Step(
        (Coordinates("first"), Coordinates("second")),
        _to_each_half,
        instead_of=("points",),
        joined=_side_by_side,
    ),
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
    steps=STEPS,
)
