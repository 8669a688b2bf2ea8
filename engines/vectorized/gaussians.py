"""EM for a mixture of Gaussians, on blocks of points that stay in the cache, stored by column."""

import numpy as np
from numpy.typing import ArrayLike

from ...spec.core.arrays import Floats
from ...spec.fast.threads import in_threads, slices
from .lloyd import kmeans
from .objects import as_points

BLOCK = 1 << 17  # gaps from points to means, held at once
RIDGE = 1e-6
THRESHOLD = 1e-4

Parameters = tuple[Floats, Floats, Floats]


def responsibilities(
    points: ArrayLike, proportions: ArrayLike, means: ArrayLike, covariances: ArrayLike
) -> Floats:
    columns = _by_column(points)
    return _expect(columns, _as_parameters(proportions, means, covariances))[0].T


def mixture_step(
    points: ArrayLike, proportions: ArrayLike, means: ArrayLike, covariances: ArrayLike
) -> Parameters:
    columns = _by_column(points)
    return _maximize(columns, _expect(columns, _as_parameters(proportions, means, covariances))[0], 0.0)


def mixture(points: ArrayLike, k: int, seed: int = 0) -> Parameters:
    """Start from k-means, with a little of each point in every cluster so that none is empty."""
    columns, labels = _by_column(points), kmeans(points, k=k, seed=seed)[1]
    shares, before = 0.99 * (np.arange(k)[:, None] == labels) + 0.01 / k, -np.inf
    while True:
        parameters = _maximize(columns, shares, RIDGE)
        shares, after = _expect(columns, parameters)
        if not after - before > THRESHOLD:
            return parameters
        before = after


def _expect(columns: Floats, parameters: Parameters) -> tuple[Floats, float]:
    """The k×n responsibilities, and the mean log-likelihood less a constant."""
    proportions, means, covariances = parameters
    whitening = np.linalg.inv(np.linalg.cholesky(covariances))
    constants = np.log(proportions) + np.log(np.diagonal(whitening, axis1=1, axis2=2)).sum(axis=1)
    shares = np.empty((len(means), columns.shape[1]))

    def fill(block: slice) -> float:
        white = whitening @ (columns[:, block] - means[:, :, None])
        logs = constants[:, None] - np.einsum("kdn,kdn->kn", white, white) / 2
        largest = logs.max(axis=0)
        # Subnormal numbers are slow to compute with, and count for nothing here.
        densities = np.exp(np.maximum(logs - largest, -300))
        totals = densities.sum(axis=0)
        shares[:, block] = densities / totals
        return (largest + np.log(totals)).sum()

    total = sum(in_threads(fill, slices(columns.shape[1], BLOCK // means.size)))
    return shares, total / columns.shape[1]


def _maximize(columns: Floats, shares: Floats, ridge: float) -> Parameters:
    masses, origin = shares.sum(axis=1), columns[:, :1]
    means = origin.T + shares @ (columns - origin).T / masses[:, None]

    def scatter(block: slice) -> Floats:
        gaps = columns[:, block] - means[:, :, None]
        return (gaps * shares[:, None, block]) @ gaps.transpose(0, 2, 1)

    scatters = sum(in_threads(scatter, slices(columns.shape[1], BLOCK // means.size)))
    return masses / masses.sum(), means, scatters / masses[:, None, None] + ridge * np.eye(len(columns))


def _by_column(points: ArrayLike) -> Floats:
    return np.ascontiguousarray(as_points(points).T)


def _as_parameters(proportions: ArrayLike, means: ArrayLike, covariances: ArrayLike) -> Parameters:
    centers = as_points(means)
    k, d = centers.shape
    return np.asarray(proportions, dtype=float), centers, np.reshape(covariances, (k, d, d))
