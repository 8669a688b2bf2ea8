"""Other places to cut a dendrogram."""

import numpy as np

from ....spec.core.arrays import Floats, Integers
from ....spec.core.wording import Sentence
from ..core.mistakes import Formula, Misreading, Seen


def _k_merges(seen: Seen, k: int) -> dict[str, int] | None:
    return {"k": seen.case.size - k} if k < seen.case.size else None


def _relabelling_points_only(merges: Floats, k: int) -> Integers:
    labels = np.arange(2 * len(merges) + 1)
    for new, pair in enumerate(merges[: len(merges) + 1 - k, :2].astype(int), start=len(merges) + 1):
        labels[pair] = new
    return labels[: len(merges) + 1]


K_MERGES = Misreading(Sentence("it makes k merges, not n − k"), _k_merges)
MISTAKES = (
    K_MERGES,
    Formula(
        Sentence("each point keeps the label of its first merge: the later ones do not reach it"),
        _relabelling_points_only,
    ),
)
