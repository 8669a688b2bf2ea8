"""k-means makes K clusters (Aycard and Gaussier, slide 13). Only by bad luck does a run lose one."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from .core.verdict import Verdict
from .kmeans import CLASS_COUNT

OFTEN = 0.3


def check_class_count(runs: Sequence[tuple[Any, Any]], n: int, k: int) -> Verdict:
    """Do these runs, from different seeds on n distinct points, often lack a cluster?

    Honest random starts do lose clusters when k is large or near n. There, a run counts only if two of
    its centers coincide, as after a draw with replacement, unless no run on ample data ever has k.
    """
    short = [centers for centers, labels in runs if len(np.unique(labels)) < k]
    is_ample = n >= 5 * k
    if not (n == 2 or (is_ample and (k <= 3 or len(short) == len(runs)))):
        short = [centers for centers in short if len(np.unique(centers, axis=0)) < len(centers)]
    if runs and len(short) >= OFTEN * len(runs):
        return CLASS_COUNT.fails(
            "{short} of {runs} runs on {n} distinct points end with fewer than {k} clusters",
            short=len(short),
            runs=len(runs),
            n=n,
            k=k,
        )
    return CLASS_COUNT.holds()
