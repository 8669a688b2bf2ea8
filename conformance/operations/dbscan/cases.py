"""Radii near each point's own density, and clusters that only a border point separates."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.random import Generator

from ....spec.core.arrays import Floats
from ....spec.core.space import Space
from ...cases import Case, Cases
from ...cases.argument import Argument
from ...cases.case import Arguments
from ...cases.seeds import generator

if TYPE_CHECKING:
    from ..core.operation import Operation


class MinPoints(Argument):
    """It may exceed the number of points: then all of them are noise."""

    def is_valid(self, value: int, case: Case) -> bool:
        return value >= 1

    def refitted(self, case: Case) -> Iterator[Case]:
        yield case
        yield from self.simpler(case)

    def simpler(self, case: Case) -> Iterator[Case]:
        yield case.having(**{self.name: case.arguments[self.name] - 1})

    def drawn(self, value: int, case: Case) -> dict[str, Any]:
        """The neighbors that it counts."""
        assert case.space
        return {"edges": np.argwhere(np.triu(case.space.table <= case.arguments["radius"], 1))}


MIN_POINTS = MinPoints("min_points")


def _density(rng: Generator, space: Space) -> Arguments:
    """At this radius, one point is just a core point, or just fails to be one."""
    min_points = int(rng.choice([1, 2, 3, 3, 3, 4, 4, 5, 6]))
    distances = np.sort(space.distance(rng.integers(space.n), np.arange(space.n)))
    radius = distances[min(min_points - rng.integers(2), space.n - 1)] or distances[-1] / 2 or 1.0
    return {"radius": float(radius * rng.choice([1, 1, 1, 0.875, 1.125, 1.25])), "min_points": min_points}


def _bridge(rng: Generator, min_points: int) -> Floats:
    """Two crowds on a line, at radius 8. Between them, each point has only two neighbors."""
    steps = rng.choice([5, 6, 7, 8], rng.integers(2, 4))
    path = np.concatenate([[0], steps.cumsum()])
    left, right = (rng.choice(np.arange(4, 8), min_points - 2, replace=False) for _ in range(2))
    return np.concatenate([-left, path, path[-1] + right]).astype(float)


def _bridges(operation: "Operation", seed: int, effort: int) -> Iterator[Case]:
    for index in range(24 * effort):
        id, min_points = f"dbscan/bridge-{index}", 4 + index % 2
        rng = generator(id, seed)
        line = rng.permutation(_bridge(rng, min_points))
        if index % 4 >= 2:  # with no ties
            line = line + rng.uniform(-0.2, 0.2, len(line))
        points = line[:, None] * ([1.0] if index % 3 else [0.6, 0.8])
        if index % 8 == 7:  # where careless distances lose their digits
            points += 2.0**30
        yield Case(id, operation, {"points": points, "radius": 8.0, "min_points": min_points})


CASES = Cases(
    draw=_density,
    allows=lambda case: case.arguments["radius"] > 0,
    aimed=_bridges,
    rounds=1,
    for_each_metric=4,
)
