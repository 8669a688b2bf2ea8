"""Mixtures that overlap a cloud, and points that are far from every component."""

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np
from numpy.random import Generator

from ....spec.beyond.gaussians import log_weights
from ....spec.core.space import Space
from ...cases import Case, families
from ...cases.case import Arguments
from ...cases.seeds import generator
from .arguments import mixture_of

if TYPE_CHECKING:
    from ..core.operation import Operation


def draw_mixture(rng: Generator, space: Space) -> Arguments:
    """Small whole numbers, times a power of 2. Equal components make ties."""
    k, d = min(int(rng.choice([1, 2, 2, 2, 3, 3, 4])), space.n), space.data.shape[1]
    step = 2.0 ** np.floor(np.log2(np.ptp(space.data, axis=0).max() or 4.0)) / 4
    factors = rng.integers(-1, 2, (k, d, d))
    covariances = factors @ factors.transpose(0, 2, 1) + rng.integers(1, 5, (k, 1, 1)) * np.eye(d)
    masses = rng.integers(1, 6, k)
    if rng.random() < 0.15:
        masses[:], covariances[:] = 1, covariances[0]
    return {
        "proportions": masses / masses.sum(),
        "means": space.data[rng.integers(space.n, size=k)] + step * rng.integers(-1, 2, (k, d)),
        "covariances": step**2 * covariances,
    }


def far_points(operation: "Operation", seed: int, effort: int) -> Iterator[Case]:
    """One point is so far that its densities round to 0, though their ratios do not."""
    for index in range(4 * effort):
        id = f"{operation.name}/far-point-{index}"
        rng = generator(id, seed)
        points = families.plane(rng, 6)
        mixture = draw_mixture(rng, Space(points))
        points[rng.integers(len(points))] = 512
        yield Case(id, operation, {"points": points, **mixture})


def densities_vanish(case: Case) -> bool:
    """For some point, the density of every component is too small for a float."""
    logs = log_weights(case.arguments["points"], mixture_of(case))
    return bool(logs.max(axis=1).min() < math.log(np.finfo(float).tiny))
