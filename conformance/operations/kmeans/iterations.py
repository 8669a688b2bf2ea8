"""What Lloyd's iteration does from the starts of a case, with ties going to the first center."""

from functools import lru_cache

import numpy as np

from ....spec.core.arrays import Integers
from ....spec.inertia import means
from ...cases.case import SMALL, Case

FEW_ITERATIONS = 8


@lru_cache(maxsize=20_000)
def cluster_sizes(case: Case) -> list[Integers]:
    """Those of each iteration. There are none where the engine draws the starts."""
    if "centers" not in case.arguments or case.space is None:
        return []
    points, centers, sizes, seen = case.space.data, case.arguments["centers"], [], set()
    while centers.tobytes() not in seen and len(sizes) < 1000:
        seen.add(centers.tobytes())
        labels = ((points[:, None] - centers) ** 2).sum(axis=2).argmin(axis=1)
        sizes.append(np.bincount(labels, minlength=len(centers)))
        centers = np.where(
            sizes[-1][:, None], means(points, labels, case.space.weights, len(centers)), centers
        )
    return sizes


def empties_a_cluster(case: Case) -> bool:
    return any(not sizes.all() for sizes in cluster_sizes(case))


def converges_slowly(case: Case) -> bool:
    """Where the engine draws the starts, any but a small cloud may."""
    return len(cluster_sizes(case)) > FEW_ITERATIONS if "centers" in case.arguments else case.size > SMALL
