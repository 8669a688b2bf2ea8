"""EM for a mixture of Gaussians: share each point among the components, then fit each to its shares."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ...spec.core.arrays import Floats
from .tables import cloud

RIDGE = 1e-6  # on the diagonal of a covariance, it keeps a component from shrinking to one point
THRESHOLD = 1e-3  # the gain in mean log-likelihood below which the iterations stop


class Mixture(NamedTuple):
    proportions: Floats
    means: Floats
    covariances: Floats


def log_density(x: Floats, mean: Floats, covariance: Floats) -> Floats:
    """The logarithm of a Gaussian's density at each point. The density itself would often round to 0."""
    gaps = x - mean
    squares = (gaps * np.linalg.solve(covariance, gaps.T).T).sum(axis=1)
    return -(squares + np.linalg.slogdet(2 * math.pi * covariance).logabsdet) / 2


def e_step(x: Floats, model: Mixture) -> tuple[Floats, float]:
    """Each point's shares, by Bayes' rule, and the mean log-likelihood."""
    logs = np.transpose([np.log(p) + log_density(x, m, c) for p, m, c in zip(*model, strict=True)])
    largest = logs.max(axis=1, keepdims=True)
    densities = np.exp(logs - largest)
    totals = densities.sum(axis=1, keepdims=True)
    return densities / totals, float(np.mean(largest + np.log(totals)))


def m_step(x: Floats, shares: Floats, ridge: float = 0.0) -> Mixture:
    """Each component takes the weight, the mean and the covariance of its shares of the points."""
    proportions, means, covariances = [], [], []
    for share in shares.T:
        weights = share / share.sum()
        mean = weights @ x
        gaps = x - mean
        proportions.append(share.mean())
        means.append(mean)
        covariances.append((weights * gaps.T) @ gaps + ridge * np.eye(len(mean)))
    return Mixture(np.array(proportions), np.array(means), np.array(covariances))


def em_iterations(
    x: Floats, model: Mixture, ridge: float = RIDGE, threshold: float = THRESHOLD
) -> Iterator[tuple[Floats, Mixture, float]]:
    """Give each iteration's shares, new mixture and new mean log-likelihood, until that gains little."""
    shares, likelihood = e_step(x, model)
    while True:
        model = m_step(x, shares, ridge)
        next_shares, next_likelihood = e_step(x, model)
        yield shares, model, next_likelihood
        if not next_likelihood - likelihood > threshold:
            return
        shares, likelihood = next_shares, next_likelihood


def responsibilities(
    points: ArrayLike, proportions: ArrayLike, means: ArrayLike, covariances: ArrayLike
) -> Floats:
    x = cloud(points)
    k, d = np.size(proportions), x.shape[1]
    model = Mixture(np.asarray(proportions, dtype=float), cloud(means), np.reshape(covariances, (k, d, d)))
    return e_step(x, model)[0]


def mixture_step(
    points: ArrayLike, proportions: ArrayLike, means: ArrayLike, covariances: ArrayLike
) -> Mixture:
    return m_step(cloud(points), responsibilities(points, proportions, means, covariances))


def mixture_starts(x: Floats, k: int, seed: int) -> Mixture:
    """Components of equal weight, on k different points, each as wide as the whole cloud."""
    means = np.random.default_rng(seed).choice(np.unique(x, axis=0), k, replace=False)
    whole = m_step(x, np.ones((len(x), 1)), RIDGE)
    return Mixture(np.full(k, 1 / k), means, whole.covariances.repeat(k, axis=0))


def mixture(points: ArrayLike, k: int, seed: int = 0) -> Mixture:
    x = cloud(points)
    *_, (_, model, _) = em_iterations(x, mixture_starts(x, k, seed))
    return model
