"""Which failures of k-means a right program would share, and which losses of clusters it would not."""

from collections import defaultdict

import numpy as np

from ....spec.kmeans import CLASS_COUNT, SETTLES
from ...run.trial import Trial
from .luck import chances, is_bad_luck

THRESHOLD = 0.05  # the largest move that a right program may take for none
RELATIVE_THRESHOLD = 0.003  # the same, as a share of the cloud's extent
SELDOM = 0.2  # among a few points a move is nothing or much, so a threshold seldom shows
ENOUGH_RUNS = 8  # all of which bad luck cannot spoil
MOSTLY = 0.6  # of all runs, which no way of drawing starts leaves short of a cluster
MOST_LOST = 3  # clusters, on inputs where the plain algorithm loses none


def clusters_made(trial: Trial) -> int:
    return len(np.unique(trial.answer.labels))


def lost_by_no_chance(runs: list[Trial]) -> list[Trial]:
    """The runs with too few clusters, if that is the rule from some k up, or if its starts coincide."""
    short = [trial for trial in runs if clusters_made(trial) < trial.case.cluster_count]
    for least in (2, 3, 4):
        many = [trial for trial in runs if trial.case.cluster_count >= least]
        lost = [trial for trial in short if trial in many]
        if len(many) >= ENOUGH_RUNS and len(lost) >= (MOSTLY if least == 2 else 1) * len(many):
            return lost
    safe = [trial for trial in short if not chances(trial.case).empties]
    merged = [trial for trial in safe if len(np.unique(trial.answer.centers, axis=0)) == 1]
    return merged if len(merged) >= MOST_LOST else []


def stopped_early(trials: list[Trial]) -> list[Trial]:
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


def emptied(trials: list[Trial]) -> list[Trial]:
    """The runs that broke down, if bad luck explains how many they are in each sort of input."""
    drawn = [trial for trial in trials if "k" in trial.case.arguments]
    broken = {trial for trial in drawn if _broke_down(trial)}
    if not broken:
        return []
    sorts: dict[object, list[Trial]] = defaultdict(list)
    for trial in drawn:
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
    return not trial.verdict.is_readable or clusters_made(trial) < trial.case.arguments["k"]
