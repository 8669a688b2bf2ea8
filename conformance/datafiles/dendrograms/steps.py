"""From steps that name the members of their clusters to SciPy's table."""

import math
from dataclasses import replace

import numpy as np

from ....spec.core.arrays import Floats, Integers
from ....spec.core.space import Space
from ....spec.core.wording import Group, Sentence
from ..cells.precision import Heights
from ..data.record import Data
from ..errors import ReadError
from .record import Merges
from .rows import require_count

Step = list[Group]  # the clusters that merge: two, or more in a tie


def with_steps(reading: Merges, steps: list[Step], heights: Heights, data: Data, metric: str) -> Merges:
    children, origins = _in_pairs(steps, Space(**data.objects, metric=metric))
    require_count(data, len(origins))
    if len(origins) > len(steps):
        if not heights.are_given:
            raise ReadError(
                "{source} merges more than two clusters at once, which needs a height", source=reading.source
            )
        reading = replace(
            reading, notes=(*reading.notes, Sentence("a tie among k clusters counts as k−1 steps"))
        )
    return reading.holding(children, heights.of_rows(origins))


def _in_pairs(steps: list[Step], space: Space) -> tuple[Floats, Integers]:
    """SciPy's two columns, and the step from which each row comes. A tie among k clusters takes k−1 rows."""
    numbers = {Group([x]): x for x in range(space.n)}
    children, origins = [], []
    for origin, step in enumerate(steps):
        grown, *others = step if len(step) == 2 else _nearest_first(step, space)
        for other in others:
            children.append([numbers.pop(grown), numbers.pop(other)])
            grown = Group(grown + other)
            numbers[grown] = space.n + len(origins)
            origins.append(origin)
    return np.array(children, dtype=float).reshape(-1, 2), np.array(origins, dtype=int)


def _nearest_first(step: Step, space: Space) -> Step:
    """Under single linkage, the clusters of a tie form a chain, and must be added along it.

    Under complete or average linkage, a true tie allows any order.
    """
    order, gaps = step[:1], dict.fromkeys(step[1:], math.inf)
    while gaps:
        for group, gap in gaps.items():
            gaps[group] = min(gap, space.between(np.array(order[-1]), np.array(group)).min())
        order.append(min(gaps, key=gaps.__getitem__))
        del gaps[order[-1]]
    return order
