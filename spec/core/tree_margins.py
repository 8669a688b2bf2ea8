"""How far rounding may move what is read from a dendrogram: its heights, and the largest step of a path."""

import math
import operator
from collections.abc import Callable, Iterable
from dataclasses import replace

import numpy as np

from ..paths import least_largest_steps
from ..tree import Tree
from .arrays import Floats
from .conventions import WEIGHTED_WARD_HEIGHTS, Scale
from .method import Method
from .space import Space
from .tolerance import FLOAT32, NEGLIGIBLE, Tolerance
from .verdict import Verdict


def largest_step_floors(space: Space, largest_steps: Floats, tolerance: Tolerance) -> Floats:
    """If every step of every path moves by its floor, how far does the least largest step move?"""
    floors = space.pair_floors(tolerance)
    if floors.max() <= 2 * floors.min():  # no step has a much larger floor than another
        return np.full_like(floors, floors.max())
    lowest = least_largest_steps(np.maximum(space.table - floors, 0))
    highest = least_largest_steps(space.table + floors)
    return np.maximum(floors, np.maximum(highest - largest_steps, largest_steps - lowest))


def center_gap_floor(gap: float, mean_square: float, floor: float, size: int, tolerance: Tolerance) -> float:
    """The floor of the gap between two centers, given the mean d² across the clusters and a point's floor.

    Huygens' theorem gives gap² by subtracting from that mean, so it rounds like the mean.
    """
    blur = 2 * min(tolerance.unit, FLOAT32.unit) * tolerance.growth(size) * mean_square
    by_huygens = gap - math.sqrt(gap**2 - blur) if gap**2 > blur else math.sqrt(blur)
    harmless = max(NEGLIGIBLE * math.sqrt(mean_square), 2 * tolerance.center_floor(floor, 2))
    return tolerance.limited(by_huygens + 2 * tolerance.center_floor(floor, size), harmless)


def squared_lengths(heights: Floats, scale: Scale) -> Floats:
    """Undo a scale. Each is a multiple of the length or of its square, or the running sum of one."""
    n = len(heights) + 1
    one, again = scale(np.ones(2), n)
    rises = np.diff(heights, prepend=0) if again > one else heights
    is_squared = scale(np.array([2.0]), n)[0] > 3 * one
    return rises / one if is_squared else (rises / one) ** 2


def merge_floors(tree: Tree, space: Space, method: Method, tolerance: Tolerance) -> Floats:
    """The floor of each row's dissimilarity, as `check_linkage` allows it."""
    a, b = tree.children.T
    masses = tree.fold(space.weights * space.n, operator.add)
    floors = method.cluster_floor(tolerance, tree.fold(space.floors(tolerance), max), tree.sizes)
    return method.margin(tolerance, 0.0, floors[a] + floors[b], masses[a], masses[b])


def height_slack(heights: Floats, floors: Floats, ward_sum: Verdict | None, tolerance: Tolerance) -> Floats:
    """A height may be off by one margin, and a near tie may put it out of order by two more.

    Ward's heights are read on the scales under which they sum to the total inertia.
    """
    if not ward_sum:
        return 3 * tolerance.margin(heights, floors)
    n, slacks = len(heights) + 1, []
    for name in ward_sum.conventions["ward_height"]:
        scale = WEIGHTED_WARD_HEIGHTS[name]
        lengths = np.sqrt(np.abs(squared_lengths(heights, scale)))
        slacks.append(scale(lengths + 3 * tolerance.margin(lengths, floors), n) - scale(lengths, n))
    return np.max(slacks, axis=0)


def as_theorems(clauses: Callable[[Tolerance], Iterable[Verdict]], tolerance: Tolerance) -> Verdict:
    """A theorem holds within the strictest margin, and fails only where lost digits are no excuse."""
    strict = Verdict.of(clauses(tolerance.strict))
    faults = {part.clause: part.witness for part in strict.parts if part.failed}
    parts = []
    for part in (Verdict.of(clauses(tolerance.blurred)) if faults else strict).parts:
        if part.clause and part.clause in faults and not part.failed:
            part = part.clause.is_undecided(
                "{fault}; but lost digits could explain that", fault=faults[part.clause]
            )
        parts.append(replace(part, conventions={}))  # those are for the definition to infer
    return Verdict.of(parts)
