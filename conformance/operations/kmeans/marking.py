"""How k-means is marked. A right program may empty a cluster by bad luck, or stop a little early."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from ....spec import Verdict
from ....spec.core.arrays import Floats, Integers
from ....spec.core.wording import Sentence
from ....spec.inertia import means
from ....spec.kmeans import CLASS_COUNT
from ....spec.lloyd import can_empty_a_cluster
from ...cases import Case
from ...run.trial import Trial
from ..core.marking import Kind, Marking
from ..core.operation import Operation
from ..core.working import Working
from .excuses import clusters_made, emptied, lost_by_no_chance, stopped_early
from .iterations import empties_a_cluster, steps_of
from .lab_cases import lab_cases
from .luck import USUAL_CAP
from .working import show_iterations

EMPTY = Kind("empty-classes", Sentence("It goes wrong on an input where a cluster can become empty."))
EARLY = Kind("early-stop", Sentence("It stops before the centers have settled, when they move slowly."))

POINTS_PER_START = 2.5  # with fewer, starts that are drawn often leave a cluster empty
FOR_THE_CLUSTERS = 0.6  # of the work; the rest is for their centers


class KMeansMarking(Marking):
    def aimed(self, operation: Operation, seed: int) -> Iterable[Case]:
        return lab_cases(operation, seed)

    def hard_kinds(self, case: Case) -> list[Kind]:
        kinds = {EMPTY: _may_empty_a_cluster(case), EARLY: len(steps_of(case)) > USUAL_CAP + 1}
        return [kind for kind, is_so in kinds.items() if is_so] + super().hard_kinds(case)

    def reviewed(self, trials: list[Trial]) -> list[Trial]:
        """A run that loses a cluster is still a fixed point, but no chance loses as many as some programs."""
        runs = [trial for trial in trials if "k" in trial.case.arguments and trial.verdict.is_readable]
        lost = lost_by_no_chance(runs)
        return [_with_too_few_clusters(trial) if trial in lost else trial for trial in trials]

    def excused(self, trials: list[Trial]) -> dict[Trial, Kind]:
        return dict.fromkeys(stopped_early(trials), EARLY) | dict.fromkeys(emptied(trials), EMPTY)

    def guesses(self, case: Case) -> Iterator[Any]:
        """Points that are dealt in turn, or in slices along the first column."""
        n, k, ranks = case.size, case.cluster_count, case.arguments["points"][:, 0].argsort().argsort()
        return (_with_their_means(case, labels) for labels in (np.arange(n) % k, ranks * k // n))

    def is_idle(self, trial: Trial) -> bool:
        return clusters_made(trial) == 1 or not _has_moved(trial)

    def merit(self, trial: Trial) -> float:
        """Either clause is met with no work, by centers that stay or by labels that do."""
        if not trial.verdict.is_readable or clusters_made(trial) < trial.case.cluster_count:
            return 0.0
        if not trial.verdict.failed:
            return 1.0
        is_near = _has_moved(trial) and _are_amid_their_clusters(trial)
        return FOR_THE_CLUSTERS if is_near and _has_right_clusters(trial) else 0.0

    def work(self, trial: Trial, document: Working) -> None:
        show_iterations(trial, document)


def _with_too_few_clusters(trial: Trial) -> Trial:
    fault = CLASS_COUNT.fails(
        "k is {k}, but the labels make {count}", k=trial.case.cluster_count, count=clusters_made(trial)
    )
    return replace(trial, verdict=Verdict.of([trial.verdict, fault]))


def _with_their_means(case: Case, labels: Integers) -> tuple[Floats, Integers]:
    assert case.space
    labels = np.unique(labels, return_inverse=True)[1]
    return means(case.space.data, labels, case.space.weights, labels.max() + 1), labels


def _has_moved(trial: Trial) -> bool:
    """Some center is not at a start, unless they all went to the points that are nearest to the means."""
    arguments, centers = trial.case.arguments, trial.answer.centers.tolist()
    points, (goals, _) = arguments["points"], _with_their_means(trial.case, trial.answer.labels)
    starts = arguments.get("centers", points).tolist()
    nearest = points[((points[:, None] - goals) ** 2).sum(axis=2).argmin(axis=0)].tolist()
    return any(center not in starts for center in centers) or sorted(nearest) == sorted(centers)


def _are_amid_their_clusters(trial: Trial) -> bool:
    """Each center is within its cluster's range, as one that was drawn and never moved seldom is."""
    points, (centers, labels, _) = trial.case.arguments["points"], trial.answer
    clusters = (points[labels == label] for label in np.unique(labels))
    return all(
        (cluster.min(axis=0) <= center).all() and (center <= cluster.max(axis=0)).all()
        for cluster, center in zip(clusters, centers, strict=False)
    )


def _has_right_clusters(trial: Trial) -> bool:
    """With their means as centers, they would be a fixed point."""
    case = trial.case.having(centers=None, k=trial.case.cluster_count)
    return bool(
        case.operation.judge(_with_their_means(case, trial.answer.labels), case.arguments, {}).verdict
    )


def _may_empty_a_cluster(case: Case) -> bool:
    """Drawn starts do when they are many. Given ones do if some tie-break does."""
    if k := case.arguments.get("k"):
        return k > 2 and case.size < POINTS_PER_START * k
    assert case.space
    starts = case.arguments["centers"]
    return len(starts) > 1 and (empties_a_cluster(case) or can_empty_a_cluster(case.space, starts))
