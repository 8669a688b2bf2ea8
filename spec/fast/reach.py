"""Which points are within a radius of each other, when rounding blurs the boundary and when it does not."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ..core.arrays import Booleans, Floats
from ..core.space import Space
from ..core.tolerance import FLOAT64, Tolerance


@dataclass(frozen=True, eq=False)
class Reach:
    """x and y are neighbors if d(x,y) is at most the radius, plus the slack of x and that of y."""

    space: Space
    radius: float
    slacks: Floats

    def holds(self, distances: Floats, x: Any, y: Any) -> Booleans:
        return (distances <= self.radius + (self.slacks[x] + self.slacks[y])) & (x != y)

    def table(self) -> Booleans:
        everyone = np.arange(self.space.n)
        return self.holds(self.space.table, everyone[:, None], everyone)

    def around(self, x: int) -> Booleans:
        everyone = np.arange(self.space.n)
        return self.holds(self.space.distance(x, everyone), x, everyone)

    @cached_property
    def farthest(self) -> float:
        """No neighbors are farther apart than this, however their distance is computed."""
        return FLOAT64.margin(self.radius, self.radius + 2 * self.slacks.max())


def narrow_and_wide(space: Space, radius: float, tolerance: Tolerance | None) -> tuple[Reach, Reach]:
    """The sure neighbors and the possible ones. With no tolerance, those by < and those by ≤."""
    if tolerance is None:
        slacks = np.zeros(space.n)
        return Reach(space, float(np.nextafter(radius, -1)), slacks), Reach(space, radius, slacks)
    slacks = tolerance.margin(radius / 2, space.floors(tolerance))
    return Reach(space, float(np.nextafter(radius, -1)), -slacks), Reach(space, radius, slacks)


def is_exact(space: Space, radius: float, tolerance: Tolerance) -> bool:
    """Does all sound arithmetic agree on which distances are below, at and above the radius?

    It does on a symmetric table, which needs none, and on numbers so short that their squares are exact.
    """
    is_double = tolerance.unit <= FLOAT64.unit
    if not space.has_points:
        return is_double and np.array_equal(space.data, space.data.T)
    if space.norm is None or space.norm.is_squared or space.norm.place is not np.asarray:
        return False  # a program may take a root and square it again, or divide
    bits = ((48 if is_double else 19) - space.data.shape[1].bit_length()) // 2
    return _is_short(np.array(radius), bits) and _is_short(space.data, bits)


def _is_short(values: Floats, bits: int) -> bool:
    """Are they whole numbers of so many bits, times one power of 2?"""
    scaled = np.ldexp(values, bits - np.frexp(np.abs(values).max())[1])
    return bool((scaled == np.rint(scaled)).all())
