"""Other rules for the one pass."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ....spec.core.arrays import Floats, Integers
from ....spec.core.space import Space
from ....spec.core.wording import Sentence
from ..core.mistakes import Formula

Reach = Callable[[Space, int, list[int]], float]  # from a point to a cluster, whose members are in order
Choose = Callable[[Floats], Any]  # among the reaches within the radius
FREE_CHOICES: tuple[Choose, ...] = (lambda near: 0, np.argmin)


def _one_pass(
    reach: Reach, choose: Choose, order: int = 1, kept: slice = slice(None)
) -> Callable[[Space, float], Integers]:
    """The clusters that it still looks at are those `kept`."""

    def labels(space: Space, radius: float) -> Integers:
        clusters: list[list[int]] = []
        found = np.empty(space.n, dtype=int)
        for x in range(space.n)[::order]:
            near = [members for members in clusters[kept] if reach(space, x, members) <= radius]
            if near:
                members = near[choose(np.array([reach(space, x, each) for each in near]))]
            else:
                clusters.append(members := [])
            members.append(x)
            found[x] = members[0]
        return found

    return labels


def _to_leader(space: Space, x: int, members: list[int]) -> float:
    return space.table[x, members[0]]


def _to_mean(space: Space, x: int, members: list[int]) -> float:
    return float(space.metric.between(space.data[x], space.data[members].mean(axis=0)))


def _first_point_within(space: Space, radius: float) -> list[int]:
    labels: list[int] = []
    for x, first in enumerate((space.table <= radius).argmax(axis=1)):
        labels.append(labels[first] if first < x else x)
    return labels


def _second_pass(space: Space, radius: float) -> Integers:
    leaders = np.unique(_one_pass(_to_leader, np.argmin)(space, radius))
    return space.table[:, leaders].argmin(axis=1)


ANY_MEMBER = Sentence("it measures to any member of a cluster, not to its leader")
REACHES: list[tuple[Sentence, Reach]] = [
    (ANY_MEMBER, lambda space, x, members: space.table[x, members].min()),
    (
        Sentence("it asks every member of a cluster to be within the radius, not only its leader"),
        lambda space, x, members: space.table[x, members].max(),
    ),
    (
        Sentence("the newest member of a cluster replaces its leader"),
        lambda space, x, members: space.table[x, members[-1]],
    ),
    (Sentence("it moves each leader to the mean of its cluster"), _to_mean),
]

MISTAKES = (
    Formula(
        Sentence("a point joins the last leader within the radius"), _one_pass(_to_leader, lambda near: -1)
    ),
    Formula(
        Sentence("a point joins the farthest leader within the radius"), _one_pass(_to_leader, np.argmax)
    ),
    Formula(
        Sentence("it compares a point with the latest leader only"),
        _one_pass(_to_leader, np.argmin, kept=slice(-1, None)),
    ),
    Formula(
        Sentence("it compares a point with the first leader only"),
        _one_pass(_to_leader, np.argmin, kept=slice(1)),
    ),
    *(Formula(said, _one_pass(reach, choose)) for said, reach in REACHES for choose in FREE_CHOICES),
    *(
        Formula(Sentence("it takes the points in reverse order"), _one_pass(_to_leader, choose, order=-1))
        for choose in FREE_CHOICES
    ),
    Formula(ANY_MEMBER, _first_point_within),
    Formula(Sentence("it assigns in a second pass, so a point may join a later leader"), _second_pass),
)
