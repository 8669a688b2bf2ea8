"""How k-means is marked. A right program may empty a cluster by bad luck, or stop a little early."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from ....spec import Verdict
from ....spec.core.arrays import Floats, Integers
from ....spec.core.wording import Sentence
from ....spec.inertia import means
from ....spec.kmeans import CLASS_COUNT, SETTLES
from ....spec.lloyd import can_empty_a_cluster
from ...cases import Case
from ...run.trial import Trial
from ..core.marking import Kind, Marking
from ..core.operation import Operation
from ..core.working import Working
from .iterations import empties_a_cluster, steps_of
from .lab_cases import lab_cases
from .luck import USUAL_CAP, chances, is_bad_luck
from .working import show_iterations

EMPTY = Kind("empty-classes", Sentence("It goes wrong on an input where a cluster can become empty."))
EARLY = Kind("early-stop", Sentence("It stops before the centers have settled, when they move slowly."))

POINTS_PER_START = 2.5  # with fewer, starts that are drawn often leave a cluster empty
THRESHOLD = 0.05  # the largest move that a right program may take for none
RELATIVE_THRESHOLD = 0.003  # the same, as a share of the cloud's extent
SELDOM = 0.2  # among a few points a move is nothing or much, so a threshold seldom shows
FOR_THE_CLUSTERS = 0.6  # of the work; the rest is for their centers
ENOUGH_RUNS = 8  # all of which bad luck cannot spoil
MOSTLY = 0.6
MOST_LOST = 3  # clusters, on inputs where the plain algorithm loses none


class KMeansMarking(Marking):
    def aimed(self, operation: Operation, seed: int) -> Iterable[Case]:
        return lab_cases(operation, seed)

    def hard_kinds(self, case: Case) -> list[Kind]:
        kinds = {EMPTY: _may_empty_a_cluster(case), EARLY: len(steps_of(case)) > USUAL_CAP + 1}
        return [kind for kind, is_so in kinds.items() if is_so] + super().hard_kinds(case)

    def reviewed(self, trials: list[Trial]) -> list[Trial]:
        """A run that loses a cluster is still a fixed point, but no chance loses as many as some programs."""
        runs = [trial for trial in trials if "k" in trial.case.arguments and trial.verdict.is_readable]
        lost = _lost_by_no_chance(runs)
        return [_with_too_few_clusters(trial) if trial in lost else trial for trial in trials]

    def excused(self, trials: list[Trial]) -> dict[Trial, Kind]:
        return dict.fromkeys(_stopped_early(trials), EARLY) | dict.fromkeys(_emptied(trials), EMPTY)

    def guesses(self, case: Case) -> Iterator[Any]:
        """Points that are dealt in turn, or in slices along the first column."""
        n, k, ranks = case.size, case.cluster_count, case.arguments["points"][:, 0].argsort().argsort()
        return (_with_their_means(case, labels) for labels in (np.arange(n) % k, ranks * k // n))

    def is_idle(self, trial: Trial) -> bool:
        return _cluster_count(trial) == 1 or not _has_moved(trial)

    def merit(self, trial: Trial) -> float:
        """Either clause is met with no work, by centers that stay or by labels that do."""
        if not trial.verdict.is_readable or _cluster_count(trial) < trial.case.cluster_count:
            return 0.0
        if not trial.verdict.failed:
            return 1.0
        is_near = _has_moved(trial) and _are_amid_their_clusters(trial)
        return FOR_THE_CLUSTERS if is_near and _has_right_clusters(trial) else 0.0

    def work(self, trial: Trial, document: Working) -> None:
        show_iterations(trial, document)


def _cluster_count(trial: Trial) -> int:
    return len(np.unique(trial.answer.labels))


def _lost_by_no_chance(runs: list[Trial]) -> list[Trial]:
    """The runs with too few clusters, if that is the rule from some k up, or if its starts coincide."""
    short = [trial for trial in runs if _cluster_count(trial) < trial.case.cluster_count]
    for least in (2, 3, 4):
        many = [trial for trial in runs if trial.case.cluster_count >= least]
        lost = [trial for trial in short if trial in many]
        if len(many) >= ENOUGH_RUNS and len(lost) >= (MOSTLY if least == 2 else 1) * len(many):
            return lost
    safe = [trial for trial in short if not chances(trial.case).empties]
    merged = [trial for trial in safe if len(np.unique(trial.answer.centers, axis=0)) == 1]
    return merged if len(merged) >= MOST_LOST else []


def _with_too_few_clusters(trial: Trial) -> Trial:
    fault = CLASS_COUNT.fails(
        "k is {k}, but the labels make {count}", k=trial.case.cluster_count, count=_cluster_count(trial)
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


def _stopped_early(trials: list[Trial]) -> list[Trial]:
    """On a small threshold, or where the plain algorithm may need more iterations than are usual."""
    failed = [t for t in trials if t.verdict.failed and t.verdict.is_readable and not t.breaks(CLASS_COUNT)]
    if len(failed) > SELDOM * len(trials):
        return []
    return [trial for trial in failed if _is_within_a_threshold(trial) or _may_have_been_capped(trial)]


def _is_within_a_threshold(trial: Trial) -> bool:
    lenient = {"stopping_threshold": max(THRESHOLD, RELATIVE_THRESHOLD * trial.case.extent)}
    return not trial.case.operation.judge(trial.answer, trial.call.arguments, lenient).verdict.failed


def _may_have_been_capped(trial: Trial) -> bool:
    is_only_unsettled = [part.clause for part in trial.verdict.parts if part.failed] == [SETTLES]
    return is_only_unsettled and "k" in trial.case.arguments and chances(trial.case).is_slow > 0


def _emptied(trials: list[Trial]) -> list[Trial]:
    """The runs that broke down, if bad luck explains how many they are in each sort of input."""
    drawn = [trial for trial in trials if "k" in trial.case.arguments]
    broken = {trial for trial in drawn if _broke_down(trial)}
    sorts: dict[object, list[Trial]] = defaultdict(list)
    for trial in drawn if broken else ():
        k, columns = trial.case.arguments["k"], trial.case.arguments["points"].shape[1]
        for sort in ("all", ("safe", not chances(trial.case).empties), ("k", k), ("wide", columns > 2)):
            sorts[sort].append(trial)
    for same in sorts.values():
        failures = len(broken.intersection(same))
        never_works = failures == len(same) >= ENOUGH_RUNS
        if never_works or not is_bad_luck([trial.case for trial in same], failures):
            return []
    return [trial for trial in drawn if trial in broken]


def _broke_down(trial: Trial) -> bool:
    """It raised or gave no numbers, as a division by zero does, or it went wrong with a cluster missing."""
    if trial.reply.kind in ("timeout", "died") or not trial.verdict.failed:
        return False
    return not trial.verdict.is_readable or _cluster_count(trial) < trial.case.arguments["k"]
