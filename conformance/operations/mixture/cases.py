"""Clouds that are drawn from mixtures. On a few scattered points, a right EM would often collapse."""

from collections.abc import Iterator
from itertools import product
from typing import TYPE_CHECKING

import numpy as np
from numpy.random import Generator

from ....spec.core.arrays import Floats
from ...cases import Case, Cases
from ...cases.seeds import generator
from ..responsibilities.arguments import is_well_conditioned

if TYPE_CHECKING:
    from ..core.operation import Operation

LARGEST = 96
FOR_EACH_COMPONENT = 30  # points, when there are several components


def single(rng: Generator) -> tuple[Floats, int]:
    """One component has one right answer, which can be worked by hand."""
    columns = rng.integers(1, 4)
    return rng.integers(-4, 5, (rng.integers(columns + 2, 10), columns)).astype(float), 1


def apart(rng: Generator) -> tuple[Floats, int]:
    k, columns = int(rng.integers(2, 4)), rng.integers(1, 3)
    centers = 6.0 * np.arange(k)[:, None] * rng.choice([-1, 1], columns)
    labels = rng.choice(k, LARGEST, p=rng.dirichlet(np.full(k, 30)))
    return centers[labels] + rng.normal(size=(LARGEST, columns)), k


def parallel(rng: Generator) -> tuple[Floats, int]:
    """Two long clusters side by side, which k-means cuts the wrong way."""
    points = rng.normal(size=(LARGEST, 2)) * [3, 0.5] + (np.arange(LARGEST) % 2)[:, None] * [2, 3]
    return _turned(rng, points), 2


def crossed(rng: Generator) -> tuple[Floats, int]:
    """Two clusters that overlap, and differ by their shapes."""
    points = rng.normal(size=(LARGEST, 2)) * [3, 0.6]
    points[::2] = points[::2, ::-1] + [2, 1]
    return _turned(rng, points), 2


def _turned(rng: Generator, points: Floats) -> Floats:
    return points @ np.linalg.qr(rng.normal(size=(2, 2))).Q


# Rounding makes ties, and the repeats make duplicates.
FORMS = {
    "plain": lambda points: points,
    "rounded": lambda points: points.round(1),
    "repeated": lambda points: (
        np.vstack([points[:-1], points[:1]]) if len(points) > 9 else points.repeat(2, axis=0)
    ),
    "large": lambda points: 1024 * points,
    "small": lambda points: points / 8,
    "offset": lambda points: points + 2.0**20,
}


def _clouds(operation: "Operation", seed: int, effort: int) -> Iterator[Case]:
    for family, form, index in product((single, apart, parallel, crossed), FORMS, range(effort)):
        id = f"mixture/{family.__name__}-{form}-{index}"
        rng = generator(id, seed)
        points, k = family(rng)
        arguments = {"points": FORMS[form](rng.permutation(points)), "k": k, "seed": int(rng.integers(1000))}
        yield Case(
            id, operation, arguments, series="mixture/fits" if k > 1 and form in ("plain", "small") else ""
        )


def _is_ample(case: Case) -> bool:
    points, k = case.arguments["points"], case.arguments["k"]
    if k > 1 and (case.size < FOR_EACH_COMPONENT * k or case.distinct < case.size / 2):
        return False
    return is_well_conditioned(np.atleast_2d(np.cov(points.T))[None])


CASES = Cases(aimed=_clouds, allows=_is_ample, rounds=0, scales=False)
