"""The clusters that a cut of the dendrogram at one height leaves."""

from typing import Any

import numpy as np
from numpy.random import Generator

from ....spec import cut_at_height
from ....spec.core.space import Space
from ...cases import Case, Cases, draws
from ...cases.arguments import MERGES, Length
from ...cases.case import Arguments
from ..core import answers
from ..core.marking import Marking, Shelf
from ..core.operation import Operation
from .mistakes import MISTAKES


class Height(Length):
    def drawn(self, value: float, case: Case) -> dict[str, Any]:
        return {"height": value}


def _dendrogram_and_height(rng: Generator, space: Space) -> Arguments:
    """The cut is exactly at a merge, or between two, or beyond them all."""
    merges = draws.merges(rng, space)
    merges[:, 2].sort()
    levels = np.concatenate([[0], merges[:, 2], [2 * merges[-1, 2]]])
    below = rng.integers(space.n)
    height = levels[below + 1] if rng.random() < 0.4 else levels[below : below + 2].mean()
    return {"merges": merges, "height": float(height)}


def _is_clear(case: Case) -> bool:
    """The heights rise, as libraries ask, and none misses the cut by mere rounding."""
    heights, cut = case.arguments["merges"][:, 2], case.arguments["height"]
    return bool(
        (np.diff(heights) >= 0).all() and ((heights == cut) | (abs(heights - cut) > 1e-9 * cut)).all()
    )


OPERATION = Operation(
    name="cut_at_height",
    summary="the clusters that a cut of the dendrogram at one height leaves",
    arguments=(MERGES, Height("height")),
    answer=answers.PARTITION,
    check=cut_at_height.check_cut_at_height,
    clauses=(cut_at_height.WELL_FORMED, cut_at_height.BELOW, cut_at_height.ABOVE),
    marked=(cut_at_height.BELOW, cut_at_height.ABOVE),
    marking=Marking(
        ready_made=(Shelf("scipy.cluster.hierarchy", "fcluster|cut_tree"), Shelf("stats", "cutree", "r"))
    ),
    cases=Cases(draw=_dendrogram_and_height, allows=_is_clear, rounds=2),
    mistakes=MISTAKES,
)
