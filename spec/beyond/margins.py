"""How far rounding may move a score, and how an answer is compared with it."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ..core.arrays import Floats, first, norms
from ..core.space import Space
from ..core.tolerance import FLOAT64, Tolerance
from ..core.verdict import Clause, Verdict
from ..core.witness import Witness

COARSE = 0.01  # of a value's usual size: an answer that is this far off never passes


def compare(
    clause: Clause,
    got: Floats,
    required: Floats,
    margins: Any,
    witness: Callable[..., Witness],
    size: Any = 1.0,
) -> Verdict:
    """Hold if each value is within its margin. `witness` is given the place of one that is not."""
    gaps = np.abs(got - required)
    if at := first(gaps > margins):
        return Verdict("fail", clause, witness(*at))
    if at := first(~(gaps <= COARSE * size)):
        return clause.is_undecided(
            "the answer has {got} for {required}, but on this input rounding alone could explain it",
            got=got[at],
            required=required[at],
        )
    return clause.holds()


def silhouette_margins(space: Space, larger: Floats, tolerance: Tolerance) -> Floats:
    """For (b − a) / `larger`, where a and b are mean distances from one point."""
    floors = space.floors(tolerance) + space.floors(tolerance).max()
    if space.has_points and space.metric.is_euclidean:
        # Near the origin, |x|² + |y|² − 2x·y is sound for a score, though it blurs the shortest distances.
        reach = np.minimum(norms(space.data), 100 * np.ptp(space.data, axis=0).max())
        floors = floors + FLOAT64.unit**0.5 * reach
    return 4 * tolerance.relative + np.divide(4 * floors, larger, out=4.0 * (floors > 0), where=larger > 0)


def scaling_margins(points: Floats, scaled: Floats, tolerance: Tolerance) -> Floats:
    """A column's center and its scale are both as uncertain as a mean of its values."""
    floors = tolerance.center_floor(tolerance.unit * np.abs(points).max(axis=0), len(points))
    spreads = np.ptp(points, axis=0)
    stretch = np.ptp(scaled, axis=0) / np.where(spreads > 0, spreads, 1)
    return (tolerance.relative + 2 * floors * stretch) * (1 + np.abs(scaled))
