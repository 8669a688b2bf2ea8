"""Clusters that another rule gives."""

import numpy as np

from ..core.mistakes import Seen, Symptom, same_clusters
from ..cut.mistakes import K_MERGES
from ..linkage.mistakes import INVERSION, LATER
from ..linkage.other_rules import Merge, agglomeration_mistakes


def _agrees(seen: Seen, merges: list[Merge]) -> bool:
    labels = np.arange(seen.case.size)
    for a, b, _ in merges[: seen.case.size - seen.case.cluster_count]:
        labels[b] = labels[a[0]]
    return same_clusters(seen.answer, labels)


MISTAKES = (
    K_MERGES,
    *agglomeration_mistakes(_agrees),
    INVERSION,
    Symptom(LATER, lambda space, k: k < space.n - 1, aimed=lambda case: case.having(k=case.size - 1)),
)
