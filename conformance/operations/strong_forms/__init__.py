"""The groups of points that share a cluster in every run."""

from collections.abc import Iterator

import numpy as np

from ....spec import Verdict, restarts
from ....spec.core.arrays import Integers
from ....spec.core.conventions import Conventions
from ...cases import Case, Cases, draws
from ...cases.arguments import LABELINGS
from ...cases.seeds import generator
from ..core import answers
from ..core.marking import Marking
from ..core.operation import Operation
from .mistakes import MISTAKES


def _check(labels: Integers, labelings: Integers, conventions: Conventions) -> Verdict:
    return restarts.check_strong_forms(labels, list(labelings))


def _crossed_runs(operation: Operation, seed: int, effort: int) -> Iterator[Case]:
    """A point for each combination of labels: any two that an engine confuses are there."""
    for shape in ((3, 4), (3, 3, 3), (2, 2, 2, 2), (12, 12), (13, 12), (12, 14)):
        id = f"strong_forms/crossed-{'x'.join(map(str, shape))}"
        runs = np.indices(shape).reshape(len(shape), -1)
        yield Case(id, operation, {"labelings": generator(id, seed).permutation(runs, axis=1)})


OPERATION = Operation(
    name="strong_forms",
    summary="the groups of points that share a cluster in every run",
    arguments=(LABELINGS,),
    answer=answers.PARTITION,
    check=_check,
    clauses=(restarts.WELL_FORMED, restarts.ALWAYS_TOGETHER),
    marked=(restarts.ALWAYS_TOGETHER,),
    cases=Cases(
        draw=lambda rng, space: {"labelings": draws.labelings(rng, space.n)}, aimed=_crossed_runs, rounds=3
    ),
    mistakes=MISTAKES,
    marking=Marking(usual_size=200),  # it is cheap, and its mistakes show only with many points
)
