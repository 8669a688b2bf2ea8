"""k points drawn to start k-means, evenly or by k-means++."""

from collections.abc import Hashable

import numpy as np

from ....spec import Verdict
from ....spec.beyond import kmeans_starts
from ....spec.core.arrays import Floats
from ....spec.core.conventions import Conventions
from ...cases.argument import Choice
from ...cases.arguments import POINTS, SEED, K
from ...run.trial import Trial
from ..core import answers
from ..core.marking import Marking, Shelf
from ..core.operation import Operation
from .cases import CASES, CROWD
from .mistakes import MISTAKES


class Starts(answers.Centers):
    def choices(self, answer: Floats) -> Hashable:
        return frozenset(map(tuple, answer.tolist()))


def _check_draws(runs: list[Trial], conventions: Conventions) -> tuple[Trial, Verdict]:
    """The verdict on the draws from one cloud. One that no seed could give has failed by itself."""
    given = runs[0].case.arguments
    if not all(run.verdict for run in runs):
        return runs[0], kmeans_starts.PROBABILITIES.is_undecided("some of the draws are not possible at all")
    draws = np.array([run.answer for run in runs])
    return runs[0], kmeans_starts.drawn_by_chance(draws, given["points"], given["method"], conventions)


OPERATION = Operation(
    name="kmeans_starts",
    summary="k points drawn to start k-means, evenly or by k-means++",
    arguments=(POINTS, K, SEED, Choice("method", kmeans_starts.METHODS)),
    answer=Starts("a k×d table, whose rows are points"),
    check=kmeans_starts.check_kmeans_starts,
    clauses=(
        kmeans_starts.WELL_FORMED,
        kmeans_starts.AMONG_POINTS,
        kmeans_starts.DISTINCT,
        kmeans_starts.PROBABILITIES,
        kmeans_starts.PRECISION,
    ),
    marked=(kmeans_starts.AMONG_POINTS, kmeans_starts.DISTINCT, kmeans_starts.PROBABILITIES),
    cases=CASES,
    mistakes=MISTAKES,
    marking=Marking(least_size=CROWD + 1, ready_made=(Shelf("sklearn.cluster", "kmeans_plusplus"),)),
    check_series=_check_draws,
    declarations=(kmeans_starts.LOCAL_TRIALS.name,),
    largest_small=CROWD + 1,
)
