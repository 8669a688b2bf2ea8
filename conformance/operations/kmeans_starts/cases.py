"""Cases for drawing starts. A wrong chance shows in few draws only on a cloud that is made to show it."""

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

from ....spec.core.arrays import Floats
from ....spec.core.space import Space
from ...cases import Case, Cases, draws
from ...cases.case import Arguments
from ...cases.seeds import case_id, generator
from ..core.operation import Operation

CROWD = 30
# One start should fall in each corner. The nearest start so far differs from the last only from the third on.
CORNERS = np.array([[1.0, 1.0], [2.0, 1.0], [20001.0, 1.0], [10001.0, 17001.0]])


def _k_and_seed(rng: Generator, space: Space) -> Arguments:
    k = draws.cluster_count(rng, len(np.unique(space.data, axis=0)))
    return {"k": k, "seed": int(rng.integers(1000))}


def crowd_and_outlier(rng: Generator, distance: float) -> Floats:
    """How often the outlier is the second start tells which power of the distance is used."""
    angles = 2 * np.pi * (np.arange(CROWD) + rng.uniform(-0.3, 0.3, CROWD)) / CROWD
    crowd = np.column_stack([np.cos(angles), np.sin(angles)])
    return np.insert(crowd, CROWD // 2, [distance, 0], axis=0).round(2) + 2


def _series(operation: Operation, seed: int, effort: int) -> Iterator[Case]:
    rng = generator("kmeans_starts/series", seed)
    clouds = (
        ("random", "three", np.array([[1.0], [2.0], [9.0]]), 2, 40),
        ("random", "outlier", crowd_and_outlier(rng, 40), 2, 25),
        ("k-means++", "first", np.array([[1.0], [3.0]]), 1, 42),
        ("k-means++", "far-outlier", crowd_and_outlier(rng, 40), 2, 90),
        ("k-means++", "near-outlier", crowd_and_outlier(rng, 5), 2, 56),
        ("k-means++", "corners", CORNERS, 3, 72),
    )
    for method, name, points, k, runs in clouds:
        for run in range(runs * effort):
            # Seeds far apart, as a simple generator gives alike first numbers for neighboring ones.
            id = case_id(operation.name, method, f"{name}-{run}")
            arguments = {"points": points, "k": k, "seed": int(generator(id, seed).integers(2**31))}
            yield Case(id, operation, arguments | {"method": method}, series=f"{method} {name}")


CASES = Cases(
    draw=_k_and_seed,
    allows=lambda case: case.cluster_count <= case.distinct,
    aimed=_series,
    rounds=1,
    largest_size=140,
    on_a_ladder=(lambda rng, space: {"k": 3, "seed": 0},),
)
