"""How far rounding may move the mean of a cluster, and an inertia."""

import math

import numpy as np

from ..fast.means import gaps_to_centers
from .arrays import Booleans, Floats, Integers, norms
from .space import Space
from .tolerance import NEGLIGIBLE, Tolerance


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


def inertia_floor(space: Space, tolerance: Tolerance, total: float, size: int | None = None) -> float:
    """The rounding of an inertia: from centers off by a floor, and from subtracting it from the total.

    The centers are rounded means of up to `size` points. It is 1 if the program's own centers are known.
    """
    error = tolerance.center_floor(space.floors(tolerance).max(), size or space.n)
    # Two sums of n terms, and a few roundings for each column in each term.
    subtraction = tolerance.unit * (2 * tolerance.growth(space.n) + 84) * total
    return effect_on_inertia(error, total) + subtraction


def floor_of_part(
    space: Space, tolerance: Tolerance, part: float, total: float, size: int | None = None
) -> float:
    """The floor of one part of the total inertia. That of the total may be larger than a small part."""
    error = tolerance.center_floor(space.floors(tolerance).max(), 1)
    most = NEGLIGIBLE * part + effect_on_inertia(error, part) + 4 * tolerance.unit * total
    return tolerance.limited(inertia_floor(space, tolerance, total, size), most)


def effect_on_inertia(move: float, inertia: float) -> float:
    """The most that an inertia changes when each of its distances changes by `move`."""
    return (2 * math.sqrt(inertia) + move) * move
