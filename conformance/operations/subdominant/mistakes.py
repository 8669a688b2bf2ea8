"""Other paths, and other ultrametrics."""

from collections.abc import Callable

import numpy as np

from ....spec.core.arrays import Floats
from ....spec.core.space import Space
from ....spec.core.wording import Sentence
from ....spec.methods import METHODS
from ....spec.paths import least_sums
from ..core.mistakes import Formula
from ..linkage.other_rules import LARGEST, agglomerate, by_update
from ..shortest_paths.mistakes import path_mistakes


def _ultrametric_of(method: str) -> Callable[[Space], Floats | None]:
    def ultrametric(space: Space) -> Floats | None:
        measure = by_update(METHODS[method], METHODS[method].update)
        merges = agglomerate(space, measure) if space.n <= LARGEST else None
        if merges is None:
            return None
        table = np.zeros((space.n, space.n))
        for a, b, height in merges:
            table[np.ix_(a, b)] = height
        return table + table.T

    return ultrametric


def _along_shortest_paths(space: Space) -> Floats:
    length = step = space.table
    for via in range(space.n):
        detour = length[:, [via]] + length[via]
        step = np.where(detour < length, np.maximum(step[:, [via]], step[via]), step)
        length = np.minimum(length, detour)
    return step


MISTAKES = (
    Formula(
        Sentence("it takes the least sum of steps, not the least largest step"),
        lambda space: least_sums(space.table),
    ),
    *(
        Formula(
            Sentence("it returns the ultrametric of {method} linkage", method=each), _ultrametric_of(each)
        )
        for each in ("complete", "average")
    ),
    *path_mistakes(np.maximum),
    Formula(
        Sentence("it takes the largest step of the shortest path, which need not be the least largest step"),
        _along_shortest_paths,
    ),
)
