"""The rounding floor of each point, under each kind of built-in metric."""

import math

import numpy as np

from ..metrics import centered
from .arrays import Floats, norms
from .tolerance import FLOAT64, NEGLIGIBLE, Tolerance


def of_a_length(power: float, points: Floats, tolerance: Tolerance) -> Floats:
    """A point moves by a small part of its distance to the origin."""
    return tolerance.floors(norms(points, power))


def of_a_square(points: Floats, tolerance: Tolerance) -> Floats:
    """Moving a point by f moves d² by 2df + f². And 2df is below r·d² + f²/r, for any r."""
    moves, diameter = tolerance.floors(norms(points)), norms(np.ptp(points, axis=0))
    return 2 * moves * np.minimum(diameter + moves, moves / tolerance.relative)


def of_a_share(points: Floats, tolerance: Tolerance) -> Floats:
    """The value may be found as 1 less a sum over the columns. It then rounds like 1, however small it is."""
    return np.full(len(points), tolerance.unit * math.sqrt(points.shape[1]))


def of_a_cosine(points: Floats, tolerance: Tolerance) -> Floats:
    return _beside_the_angles(of_a_share(points, tolerance), tolerance)


def of_a_correlation(points: Floats, tolerance: Tolerance) -> Floats:
    """Centering a vector magnifies its rounding, which turns it by a small angle."""
    scaled = points / np.abs(points).max(axis=1, keepdims=True)
    angles = tolerance.unit * norms(scaled) / norms(centered(scaled))
    turning = angles * np.minimum(1, angles / tolerance.relative)
    return _beside_the_angles(of_a_share(points, tolerance) + turning, tolerance)


def _beside_the_angles(floors: Floats, tolerance: Tolerance) -> Floats:
    """When all the points have nearly one direction, such floors could hide any mistake."""
    if tolerance.width <= 4 * FLOAT64.unit:  # with exactly one direction, there is nothing to hide
        return floors
    return np.minimum(floors, tolerance.limited(np.inf, NEGLIGIBLE * tolerance.width**2))
