"""A k that the points allow, and clusters whose medoid is not in their middle."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np
from numpy.random import Generator

from ....spec.core.space import Space
from ...cases import Case, Cases, draws
from ...cases.case import Arguments
from ...cases.seeds import generator

if TYPE_CHECKING:
    from ..core.operation import Operation


def _places(space: Space) -> int:
    """How many points are not at 0 from an earlier one, give or take rounding."""
    is_close = space.table <= 1e-12 * space.table.max()
    return space.n - int(np.triu(is_close, 1).any(axis=0).sum())


def _k_and_seed(rng: Generator, space: Space) -> Arguments:
    return {
        "k": min(draws.cluster_count(rng, _places(space)), draws.MOST_CLUSTERS),
        "seed": int(rng.integers(1000)),
    }


def _lopsided(operation: "Operation", seed: int, effort: int) -> Iterator[Case]:
    """In each of two clusters, one far point pulls the mean away from the medoid."""
    for index in range(12 * effort):
        rng = generator(id := f"kmedoids/lopsided-{index}", seed)
        clusters = [start + np.append(np.arange(4), rng.integers(8, 14)) for start in (0, 60)]
        points = rng.permutation(np.concatenate(clusters))[:, None] * ([1.0] if index % 2 else [3.0, 4.0])
        yield Case(id, operation, {"points": points, "k": 2, "seed": int(rng.integers(1000))})


CASES = Cases(
    draw=_k_and_seed,
    allows=lambda case: case.space is not None and case.arguments["k"] <= _places(case.space),
    aimed=_lopsided,
    rounds=1.5,
    for_each_metric=4,
    largest_size=140,
)
