"""How far rounding may move the results of EM, and the constant that programs add to a diagonal."""

import math
from collections.abc import Callable
from numbers import Real

import numpy as np

from ..core.arrays import Floats, norms
from ..core.conventions import Convention, Conventions, under_some
from ..core.space import Space
from ..core.tolerance import Tolerance
from ..core.verdict import Verdict
from .gaussians import Mixture, log_weights, squared_gaps

ROUND_NUMBERS = [float(f"{digit}e-{power}") for digit in range(1, 10) for power in range(16, 2, -1)]
RIDGES = tuple(dict.fromkeys([0.0, 1e-6, *ROUND_NUMBERS, 0.01, 2.0**-52, 2.0**-23]))
RIDGE = Convention(
    "covariance_ridge",
    "The number from 0 up that is added to the diagonal of each covariance. Undeclared, it may be any round "
    "number up to 0.01, such as 1e-6",
    RIDGES,
    accepts=lambda value: isinstance(value, Real) and 0 <= float(value) < math.inf,
)


def under_some_ridge(
    conventions: Conventions, excess: Floats, margins: Floats, examine: Callable[[float], Verdict]
) -> Verdict:
    """`excess` is how far the answer's covariances lie above the true ones, give or take `margins`."""
    least, most = (np.diagonal(excess + side * margins, axis1=-2, axis2=-1) for side in (-1, 1))
    low, high = least.max(), most.min()
    # On tiny coordinates the ridge is most of the sum, which then rounds like the ridge.
    fitting = [ridge for ridge in RIDGES if low <= ridge * (1 + 2.0**-22) and ridge * (1 - 2.0**-22) <= high]
    verdict = examine(conventions.get(RIDGE.name, fitting[0] if fitting else 0.0))
    return under_some(RIDGE.name, conventions, lambda ridge: verdict, fitting or [0.0])


def responsibility_margins(space: Space, mixture: Mixture, tolerance: Tolerance) -> Floats:
    """Each logarithm may be off by a little, and its exponential by that much of itself."""
    logs, errors = log_weights(space.data, mixture), []
    for mean, covariance in zip(mixture.means, mixture.covariances, strict=True):
        squares, variances = squared_gaps(space.data, mean, covariance), np.linalg.eigvalsh(covariance)
        least = max(variances[0], tolerance.unit**2 * variances[-1])
        moves = (space.floors(tolerance) + tolerance.unit * norms(mean)) / math.sqrt(least)
        inversion = 4 * tolerance.unit * variances[-1] / least * (squares + len(mean))
        errors.append(tolerance.relative + inversion + 2 * moves * (np.sqrt(squares) + moves))
    errors = np.transpose(errors) + 4 * tolerance.unit * np.abs(logs)
    lowest = np.exp(logs - errors - np.logaddexp.reduce(logs + errors, axis=1, keepdims=True))
    highest = np.exp(np.minimum(logs + errors - np.logaddexp.reduce(logs - errors, axis=1, keepdims=True), 0))
    margins = highest - lowest
    # A row sums to 1, so one share cannot move more than all the others do.
    return np.minimum(margins, margins @ (1 - np.eye(len(mixture.means)))) + 16 * tolerance.unit


def step_margins(space: Space, required: Mixture, share_margins: Floats, tolerance: Tolerance) -> Mixture:
    """The margins of an M step, from those of the responsibilities and from its own sums."""
    masses = np.maximum(space.n * required.proportions, 1e-100)
    floor, means, covariances = tolerance.center_floor(space.floors(tolerance).max(), space.n), [], []
    for mass, mean, covariance, shifts in zip(masses, *required[1:], share_margins.T, strict=True):
        gaps, deviations = np.abs(space.data - mean), np.sqrt(covariance.diagonal())
        moves = tolerance.margin(deviations, floor / min(1, mass) + shifts @ gaps / mass)
        shifted = (shifts * gaps.T) @ gaps / mass + shifts.sum() / mass * np.abs(covariance)
        means.append(moves)
        covariances.append(shifted + np.outer(moves, deviations + moves) + np.outer(deviations, moves))
    proportions = tolerance.margin(required.proportions, share_margins.mean(axis=0))
    return Mixture(proportions, np.array(means), np.array(covariances))
