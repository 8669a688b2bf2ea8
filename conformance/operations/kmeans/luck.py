"""How often k-means, written plainly, meets bad luck in the starts that it draws.

The plain algorithm starts from k of the points, or from k places anywhere among them. It has no answer
once a cluster is empty, and it may stop after ten iterations.
"""

from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ....spec.core.arrays import Floats
from ...cases import Case

USUAL_CAP = 10  # iterations
RUNS = 100
RARE = 0.02  # a chance that so few runs cannot tell from none
UNHEARD_OF = 1e-6


class Chances(NamedTuple):
    empties: float
    is_slow: float


def cannot_empty(case: Case) -> bool:
    """Two different starts on a line each keep the end that is on their side."""
    varying = np.ptp(case.arguments["points"], axis=0) > 0
    return case.arguments["k"] == 2 and varying.sum() == 1 and not case.has_duplicates


@lru_cache(maxsize=2000)
def chances(case: Case) -> Chances:
    """Those of the less lucky way to start."""
    points, k, rng = case.arguments["points"], case.arguments["k"], np.random.default_rng(0)
    among = points[rng.random((RUNS, case.size)).argsort()[:, :k]]
    anywhere = rng.uniform(points.min(axis=0), points.max(axis=0), among.shape)
    empties, is_slow = np.maximum(_outcomes(points, among), _outcomes(points, anywhere))
    return Chances(0.0 if cannot_empty(case) else max(empties, RARE), is_slow)


def is_bad_luck(cases: Collection[Case], failures: int) -> bool:
    """Whether the plain algorithm might empty a cluster on as many of these inputs."""
    odds = np.ones(1)  # of each number of failures
    for case in cases:
        chance = chances(case).empties
        odds = np.convolve(odds, [1 - chance, chance])
    return odds[failures:].sum() > UNHEARD_OF


def _outcomes(points: Floats, centers: Floats) -> Chances:
    """All the runs at once: `centers` holds the starts of each."""
    clusters, emptied, before = np.arange(centers.shape[1]), np.zeros(RUNS, bool), centers
    for _ in range(USUAL_CAP + 1):
        nearest = ((points[:, None] - centers[:, None]) ** 2).sum(axis=3).argmin(axis=2)
        members = nearest[:, None] == clusters[:, None]
        sizes = members.sum(axis=2, keepdims=True)
        emptied |= (sizes == 0).any(axis=(1, 2))
        before, centers = centers, members @ points / np.maximum(sizes, 1)
    still_moving = (before != centers).any(axis=(1, 2)) & ~emptied
    return Chances(emptied.mean(), still_moving.mean())
