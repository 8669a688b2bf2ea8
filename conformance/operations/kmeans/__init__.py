"""A fixed point of k-means, from given starts or from its own."""

from dataclasses import replace
from typing import Any

import numpy as np

from ....spec import Verdict, kmeans, lloyd, lost_clusters
from ....spec.core.arrays import Floats
from ....spec.core.conventions import Conventions
from ...cases import Case
from ...cases.arguments import POINTS, SEED, WEIGHTS, Centers, K
from ...run.trial import Trial
from ..core.operation import Operation
from .answer import CentersAndLabels, End
from .cases import CASES
from .iterations import converges_slowly
from .marking import KMeansMarking
from .mistakes import MISTAKES
from .variants import PARTS


def _check(end: End, points: Floats, centers: Floats | None = None, seed: int = 0, **rest: Any) -> Verdict:
    return kmeans.check_kmeans(points, *end, starts=centers, **rest)


def _blame_stopping(case: Case, verdict: Verdict) -> Verdict:
    """An iteration cut short has just assigned, or just averaged: it breaks one half of the fixed point."""
    if not (case.is_tiny or converges_slowly(case)):
        return verdict
    broken = [part for part in verdict.parts if part.failed and part.clause in (kmeans.NEAREST, kmeans.MEAN)]
    if len(broken) == 1:
        return Verdict.of(
            replace(part, clause=kmeans.SETTLES) if part is broken[0] else part for part in verdict.parts
        )
    return verdict if broken else Verdict.of([verdict, kmeans.SETTLES.holds()])


def _check_cluster_count(runs: list[Trial], conventions: Conventions) -> tuple[Trial, Verdict]:
    """The verdict on many runs from one cloud, shown on the run with the fewest clusters."""
    case, ends = runs[0].case, [(run.answer.centers, run.answer.labels) for run in runs]
    shortest = min(runs, key=lambda run: len(np.unique(run.answer.labels)))
    return shortest, lost_clusters.check_class_count(ends, case.size, case.arguments["k"])


OPERATION = Operation(
    name="kmeans",
    summary="a fixed point of k-means, from given starts or from its own",
    arguments=(POINTS, Centers("centers", stands_for="k"), K, SEED, WEIGHTS),
    answer=CentersAndLabels("(centers, labels), and optionally their inertia"),
    check=_check,
    clauses=(
        kmeans.WELL_FORMED,
        kmeans.NEAREST,
        kmeans.MEAN,
        kmeans.INERTIA,
        kmeans.DESCENT,
        kmeans.CLASS_COUNT,
        kmeans.SETTLES,
        lloyd.LLOYD_PATH,
        kmeans.PRECISION,
    ),
    marked=(kmeans.NEAREST, kmeans.MEAN),
    cases=CASES,
    marking=KMeansMarking(repeats_until_settled=True, least_size=16),  # to tell chance from a mistake
    review=_blame_stopping,
    check_series=_check_cluster_count,
    mistakes=MISTAKES,
    parts=PARTS,
    declarations=("stopping_threshold", "relative_threshold", "max_iterations", "kmeans_algorithm"),
)
