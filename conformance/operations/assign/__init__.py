"""A nearest center for each point."""

import numpy as np
from numpy.random import Generator

from ....spec import assignment
from ....spec.core.space import Space
from ...cases import Cases, draws
from ...cases.arguments import CENTERS, METRIC, POINTS
from ...cases.case import Arguments
from ..core import answers
from ..core.marking import Shelf
from ..core.operation import Operation
from .marking import AssignMarking
from .mistakes import MISTAKES


def _centers(rng: Generator, space: Space) -> Arguments:
    """Now and then from two draws, so that some coincide."""
    centers = draws.starts(rng, space.data)
    return {"centers": centers if rng.random() < 0.8 else np.vstack([centers, draws.starts(rng, space.data)])}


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
)
