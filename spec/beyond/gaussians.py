"""A mixture of Gaussians, and the two steps of EM."""

import math
from typing import Any, NamedTuple

import numpy as np

from ..core.answers import Malformed, given, is_flat, read_centers, read_numbers, read_parts
from ..core.arrays import Floats, first
from ..core.errors import InputError
from ..core.tolerance import FLOAT32

SOURCE = "C. M. Bishop, Pattern Recognition and Machine Learning (2006), section 9.2.2"


class Mixture(NamedTuple):
    proportions: Floats  # k
    means: Floats  # k×d
    covariances: Floats  # k×d×d


def squared_gaps(points: Floats, mean: Floats, covariance: Floats) -> Floats:
    """(x − μ)ᵀ Σ⁻¹ (x − μ) for each point: its squared distance to the mean, in standard deviations."""
    whitening = np.linalg.inv(np.linalg.cholesky(covariance))
    return (((points - mean) @ whitening.T) ** 2).sum(axis=1)


def log_weights(points: Floats, mixture: Mixture) -> Floats:
    """log(π·N(x; μ, Σ)), for each point and each component. Without the logarithm, it would often be 0."""
    columns = [
        np.log(proportion)
        - (squared_gaps(points, mean, covariance) + np.linalg.slogdet(2 * math.pi * covariance).logabsdet) / 2
        for proportion, mean, covariance in zip(*mixture, strict=True)
    ]
    return np.transpose(columns)


def log_likelihood(points: Floats, mixture: Mixture) -> float:
    """The mean, over the points, of the logarithm of the mixture's density."""
    return float(np.logaddexp.reduce(log_weights(points, mixture), axis=1).mean())


def e_step(points: Floats, mixture: Mixture) -> Floats:
    """The responsibilities: each point is shared among the components, in proportion to π·N(x; μ, Σ)."""
    logs = log_weights(points, mixture)
    weights = np.exp(logs - logs.max(axis=1, keepdims=True))
    return weights / weights.sum(axis=1, keepdims=True)


def m_step(points: Floats, responsibilities: Floats) -> Mixture:
    """Each component takes the proportion, the mean and the covariance of its shares of the points."""
    means, covariances = [], []
    for shares in responsibilities.T:
        weights = shares / (shares.sum() or 1)
        mean = points[0] + weights @ (points - points[0])
        gaps = points - mean
        means.append(mean)
        covariances.append((weights * gaps.T) @ gaps)
    return Mixture(responsibilities.mean(axis=0), np.array(means), np.array(covariances))


def is_invertible(covariance: Floats) -> bool:
    """Is it positive definite, by more than rounding? The units of the columns do not matter."""
    if (covariance.diagonal() <= 0).any():
        return False
    scales = np.sqrt(covariance.diagonal())
    return bool(np.linalg.eigvalsh(covariance / scales / scales[:, None])[0] > 2.0**-46 * len(scales))


def first_asymmetric(covariances: Floats) -> tuple[int, ...] | None:
    sizes = np.abs(covariances).max(axis=(1, 2), keepdims=True)
    return first(np.abs(covariances - covariances.transpose(0, 2, 1)) > FLOAT32.relative * sizes)


def read_mixture(answer: Any, k: int | None, columns: int) -> Mixture:
    """On a line, the means and the variances may be flat lists."""
    proportions, means, covariances = read_parts(answer, "(proportions, means, covariances)", 3)
    proportions = read_numbers(proportions, k)
    if not (k := len(proportions)):
        raise Malformed("there is no component")
    shape = (k,) if columns == 1 and is_flat(covariances) else (k, columns, columns)
    covariances = read_numbers(covariances, *shape).reshape(k, columns, columns)
    return Mixture(proportions, read_centers(means, k, columns), covariances)


def given_mixture(proportions: Any, means: Any, covariances: Any, columns: int) -> Mixture:
    """The mixture of a question, which must have a density."""
    mixture = given(
        "proportions, means, covariances", read_mixture, (proportions, means, covariances), None, columns
    )
    if (mixture.proportions <= 0).any() or FLOAT32.differ(mixture.proportions.sum(), 1):
        raise InputError(f"the proportions must be positive and sum to 1, but they are {mixture.proportions}")
    if at := first_asymmetric(mixture.covariances):
        raise InputError(f"covariances[{at[0]}] is not symmetric")
    for component, covariance in enumerate(mixture.covariances):
        if not is_invertible(covariance):
            raise InputError(f"covariances[{component}] is not positive definite")
    return mixture
