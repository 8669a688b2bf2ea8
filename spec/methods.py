"""The seven linkages, each by the rule that gives a merged class its row of the table.

Every dissimilarity here is a length. Ward's is √(2nΔ), with masses n·P that average 1.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from .core.conventions import (
    CENTROID_HEIGHTS,
    WARD_HEIGHTS,
    WEIGHTED_WARD_HEIGHTS,
    Conventions,
    Scale,
    suggestion,
    under_some,
)
from .core.space import InputError, Space
from .core.tolerance import Tolerance, center_floor
from .core.verdict import Verdict


class Triangle(NamedTuple):
    """Classes A and B, about to merge, and a third class C: their dissimilarities and masses."""

    ac: Any
    bc: Any
    ab: Any
    a: Any
    b: Any
    c: Any


def _single(t: Triangle) -> Any:
    return np.minimum(t.ac, t.bc)


def _complete(t: Triangle) -> Any:
    return np.maximum(t.ac, t.bc)


def _average(t: Triangle) -> Any:
    return (t.a * t.ac + t.b * t.bc) / (t.a + t.b)


def _weighted(t: Triangle) -> Any:
    return (t.ac + t.bc) / 2


def _ward(t: Triangle) -> Any:
    return _root(((t.a + t.c) * t.ac**2 + (t.b + t.c) * t.bc**2 - t.c * t.ab**2) / (t.a + t.b + t.c))


def _centroid(t: Triangle) -> Any:
    a, b = t.a / (t.a + t.b), t.b / (t.a + t.b)
    return _root(a * t.ac**2 + b * t.bc**2 - a * b * t.ab**2)


def _median(t: Triangle) -> Any:
    return _root(t.ac**2 / 2 + t.bc**2 / 2 - t.ab**2 / 4)


def _root(square: Any) -> Any:
    return np.sqrt(np.maximum(square, 0.0))


@dataclass(frozen=True)
class Method:
    name: str
    update: Callable[[Triangle], Any]  # D(A∪B, C)
    uses_centers: bool = False  # and so needs Euclidean input
    may_invert: bool = False
    uses_history: bool = False  # depends on the order of the merges, and takes no weights

    def stretch(self, mass_a: Any, mass_b: Any) -> Any:
        """What the distance between two centers is multiplied by."""
        return np.sqrt(2 * mass_a * mass_b / (mass_a + mass_b)) if self.name == "ward" else 1.0

    def class_floor(self, floor: Any, size: Any) -> Any:
        """The rounding floor of a class, from the largest floor among its objects."""
        return center_floor(floor, size) if self.uses_centers else floor

    def margin(self, tolerance: Tolerance, length: Any, floors: Any, mass_a: Any, mass_b: Any) -> Any:
        """How far rounding may move D(A,B), given the sum of the two classes' floors."""
        return tolerance.margin(length, floors * self.stretch(mass_a, mass_b))

    def under_some_scale(
        self,
        space: Space,
        conventions: Conventions,
        examine: Callable[[Scale], Verdict],
        running: bool = True,
    ) -> Verdict:
        """Examine reported heights under each way of reporting them, running sums among them or not."""
        if not self.uses_centers:
            return examine(lambda length, n: length)
        if self.name != "ward":
            return under_some("centroid_height", conventions, lambda name: examine(CENTROID_HEIGHTS[name]))
        known = WEIGHTED_WARD_HEIGHTS if space.is_weighted else WARD_HEIGHTS
        names = [name for name in known if running or not name.startswith("cumsum")]
        return under_some(
            "ward_height", conventions, lambda name: examine(WEIGHTED_WARD_HEIGHTS[name]), names
        )


METHODS = {
    method.name: method
    for method in (
        Method("single", _single),
        Method("complete", _complete),
        Method("average", _average),
        Method("ward", _ward, uses_centers=True),
        Method("weighted", _weighted, uses_history=True),
        Method("centroid", _centroid, uses_centers=True, may_invert=True),
        Method("median", _median, uses_centers=True, may_invert=True, uses_history=True),
    )
}


def method_for(name: str, space: Space | None = None) -> Method:
    """The named method, if it is defined on this input."""
    if name not in METHODS:
        raise InputError(f"unknown method {name!r}: {suggestion(name, METHODS)}")
    method = METHODS[name]
    if space is not None and method.uses_centers and not space.metric.is_euclidean:
        raise InputError(f"{name} linkage needs the Euclidean distance, not {space.metric.name}")
    if space is not None and method.uses_history and np.ptp(space.weights) > 0:
        raise InputError(f"{name} linkage takes no weights")
    return method
