"""What the checks need to know of a linkage: its rule, its rounding, and the scales of its heights."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from .conventions import CENTROID_HEIGHTS, WARD_HEIGHTS, WEIGHTED_WARD_HEIGHTS, Conventions, Scale, under_some
from .space import Space
from .tolerance import Tolerance
from .verdict import Verdict


class Triangle(NamedTuple):
    """Clusters A and B, about to merge, and a third cluster C."""

    ac: Any  # D(A,C)
    bc: Any  # D(B,C)
    ab: Any  # D(A,B)
    a: Any  # the mass of A: its size, if the points have equal weights
    b: Any
    c: Any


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

    def cluster_floor(self, tolerance: Tolerance, floor: Any, size: Any) -> Any:
        """The rounding floor of a cluster, from the largest floor among its points."""
        return tolerance.center_floor(floor, size) if self.uses_centers else floor

    def margin(self, tolerance: Tolerance, length: Any, floors: Any, mass_a: Any, mass_b: Any) -> Any:
        """How far rounding may move D(A,B), given the sum of the two clusters' floors."""
        return tolerance.margin(length, floors * self.stretch(mass_a, mass_b))

    def under_some_scale(
        self,
        space: Space,
        conventions: Conventions,
        examine: Callable[[Scale], Verdict],
        running: bool = True,
    ) -> Verdict:
        """Examine heights under each way of reporting them. `running` allows running sums too."""
        if not self.uses_centers:
            return examine(lambda length, n: length)
        if self.name != "ward":
            return under_some("centroid_height", conventions, lambda name: examine(CENTROID_HEIGHTS[name]))
        known = WEIGHTED_WARD_HEIGHTS if space.is_weighted else WARD_HEIGHTS
        names = [name for name in known if running or not name.startswith("cumsum")]
        return under_some(
            "ward_height", conventions, lambda name: examine(WEIGHTED_WARD_HEIGHTS[name]), names
        )
