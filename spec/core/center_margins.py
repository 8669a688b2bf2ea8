"""How far rounding may move the mean of a cluster, and an inertia."""

import math

import numpy as np

from ..fast.means import gaps_to_centers
from .arrays import Booleans, Floats, Integers, norms
from .space import Space
from .tolerance import Tolerance


def misplaced_centers(
    space: Space, labels: Integers, centers: Floats, means: Floats, tolerance: Tolerance, slack: float
) -> Booleans:
    """Mark the centers that are farther from their means than rounding and `slack` explain."""
    k = len(centers)
    sizes, floors, radii = np.bincount(labels, minlength=k), np.zeros(k), np.zeros(k)
    np.maximum.at(floors, labels, space.floors(tolerance))
    excess = np.where(sizes > 0, norms(centers - means), 0) - tolerance.center_floor(floors, sizes) - slack
    if (excess > 0).any():  # most answers need no more than the floor
        np.maximum.at(radii, labels, gaps_to_centers(space.data, means, labels))
    return excess > tolerance.margin(radii)


def inertia_floor(space: Space, tolerance: Tolerance, total: float, slack: float = 0.0) -> float:
    """The rounding of an inertia: from centers off by a floor, and from subtracting it from the total."""
    error = tolerance.center_floor(space.floors(tolerance).max(), space.n) + slack
    subtraction = 16 * tolerance.center_floor(tolerance.unit, space.n) * total
    return (2 * math.sqrt(total) + error) * error + subtraction
