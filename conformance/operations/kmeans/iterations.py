"""What Lloyd's iteration does from the starts of a case, with ties going to the first center."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ....spec.core.arrays import Floats, Integers
from ....spec.core.space import Space
from ....spec.inertia import means
from ...cases.case import SMALL, Case

FEW_ITERATIONS = 8


class Step(NamedTuple):
    old: Floats  # centers
    labels: Integers  # of the nearest old centers
    new: Floats
    is_tied: bool

    @property
    def shift(self) -> Floats:
        return self.new - self.old


def squared_gaps(space: Space, centers: Floats) -> Floats:
    return ((space.data[:, None] - centers) ** 2).sum(axis=2)


def moved(space: Space, labels: Integers, centers: Floats) -> Floats:
    """To the means of their clusters. The center of an empty one stays."""
    is_used = np.bincount(labels, minlength=len(centers))[:, None] > 0
    return np.where(is_used, means(space.data, labels, space.weights, len(centers)), centers)


@lru_cache(maxsize=20_000)
def steps_of(case: Case) -> list[Step]:
    """Up to the one that moves nothing. There are none where the engine draws the starts."""
    if "centers" not in case.arguments or case.space is None:
        return []
    centers, steps, seen = case.arguments["centers"], [], set()
    while centers.tobytes() not in seen and len(steps) < 1000:
        seen.add(centers.tobytes())
        table = squared_gaps(case.space, centers)
        is_tied = (table <= table.min(axis=1, keepdims=True) * (1 + 1e-9)).sum() > case.size
        labels = table.argmin(axis=1)
        steps.append(Step(centers, labels, moved(case.space, labels, centers), is_tied))
        centers = steps[-1].new
    return steps


def meets_a_tie(case: Case) -> bool:
    return any(step.is_tied for step in steps_of(case))


def empties_a_cluster(case: Case) -> bool:
    return any(len(set(step.labels)) < len(step.old) for step in steps_of(case))


def converges_slowly(case: Case) -> bool:
    """Where the engine draws the starts, any but a small cloud may."""
    return len(steps_of(case)) > FEW_ITERATIONS if "centers" in case.arguments else case.size > SMALL
