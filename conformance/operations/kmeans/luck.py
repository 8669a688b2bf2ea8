"""How often k-means, written plainly, meets bad luck in the starts that it draws.

The plain algorithm starts from k of the points, from k places anywhere among them, or from the means of
k random groups. It has no answer once a cluster is empty, and it may stop after ten iterations.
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


@lru_cache(maxsize=2000)
def chances(case: Case) -> Chances:
    """Those of the least lucky way to start."""
    points, k, rng = case.arguments["points"], case.arguments["k"], np.random.default_rng(0)
    shuffled = points[rng.random((RUNS, case.size)).argsort()]
    among = shuffled[:, :k]
    anywhere = rng.uniform(points.min(axis=0), points.max(axis=0), among.shape)
    of_groups = np.stack([shuffled[:, j::k].mean(axis=1) for j in range(k)], axis=1)
    empties, is_slow = np.max([_outcomes(points, starts) for starts in (among, anywhere, of_groups)], axis=0)
    return Chances(empties if _is_on_a_line(case) else max(empties, RARE), is_slow)


def is_bad_luck(cases: Collection[Case], failures: int) -> bool:
    """Whether the plain algorithm might empty a cluster on as many of these inputs."""
    odds = np.ones(1)  # of each number of failures
    for case in cases:
        chance = chances(case).empties
        odds = np.convolve(odds, [1 - chance, chance])
    return odds[failures:].sum() > UNHEARD_OF


def _is_on_a_line(case: Case) -> bool:
    """Two different starts on a line each keep the end that is on their side."""
    varying = np.ptp(case.arguments["points"], axis=0) > 0
    return case.arguments["k"] == 2 and varying.sum() == 1 and not case.has_duplicates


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
