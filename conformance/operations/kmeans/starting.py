"""Starts that lose a cluster, and what an engine does once it has lost one."""

from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np

from ....spec.core.wording import Sentence
from ....spec.lloyd import can_empty_a_cluster
from ...cases import Case
from ..core.mistakes import Condition, Diagnosis
from .iterations import empties_a_cluster, meets_a_tie

if TYPE_CHECKING:
    from ...diagnosis.evidence import Evidence
    from ...run.trial import Trial

RUNS = 60
OTHER_SEEDS = 8


def _meets_a_tie(case: Case) -> bool | None:
    return meets_a_tie(case) if "centers" in case.arguments else None


@lru_cache(maxsize=5000)
def _empties(case: Case) -> bool | None:
    """Under some tie-break."""
    if "centers" not in case.arguments or case.space is None:
        return None
    return empties_a_cluster(case) or (
        meets_a_tie(case) and can_empty_a_cluster(case.space, case.arguments["centers"])
    )


EMPTIES = Condition("empty-cluster", Sentence("a cluster empties on the way"), _empties, rate=0.0)
TIED = Condition("ties", Sentence("a point is as near to one center as to another"), _meets_a_tie, rate=0.1)


def _has_lost_one(trial: "Trial") -> bool:
    """An empty cluster gives a NaN center, an error, or fewer labels."""
    return not trial.verdict.is_readable or len(np.unique(trial.answer.labels)) < trial.case.cluster_count


def _runs(evidence: "Evidence", n: int) -> list["Trial"]:
    """For two clusters, on the same points under many seeds."""
    points = np.column_stack([np.arange(n) ** 1.5, np.arange(n) % 3]).astype(float)
    arguments = ({"points": np.roll(points, seed, axis=0), "k": 2, "seed": seed} for seed in range(RUNS))
    return evidence.attempts(Case("", evidence.operation, each) for each in arguments)


def lost_clusters(evidence: "Evidence") -> Diagnosis | None:
    drawn = [t for t in evidence.trials if t.case.arguments.get("k", 0) > 1 and not t.case.has_duplicates]
    if not any(map(_has_lost_one, drawn)) or evidence.hangs:
        return None
    if all(trial.verdict.is_readable and not np.ptp(trial.answer.labels) for trial in drawn):
        return Diagnosis(Sentence("it always puts all the points in one cluster"), "no-work")
    if all(t.verdict.is_readable and len(t.answer.centers) == t.case.cluster_count - 1 for t in drawn):
        return Diagnosis(Sentence("it makes k − 1 clusters, not k"))
    if not all(_has_lost_one(trial) for trial in evidence.wrong):
        return None
    # Two draws among n points coincide once in n. Random labels would seldom lose a cluster on six points.
    for n, least, most in ((2, 0.3, 0.7), (6, 0.07, 0.3)):
        runs = _runs(evidence, n)
        if not runs or not least < np.mean([*map(_has_lost_one, runs)]) < most:
            return None
    said = Sentence(
        "for two clusters of n points, about one run in n loses a cluster, as when the starts are drawn "
        "with replacement"
    )
    return Diagnosis(said)


def unlucky_starts(evidence: "Evidence") -> Diagnosis | None:
    """We cannot see a cluster empty, but only failures that leave no answer, and that other starts avoid."""
    wrong = evidence.wrong
    if not wrong or any(t.verdict.is_readable or t.case.arguments.get("k", 0) < 2 for t in wrong):
        return None
    if not all(
        "nan" in str(trial.reply.answer) or "ZeroDivisionError" in trial.reply.message for trial in wrong
    ):
        return None
    seeds = range(OTHER_SEEDS)
    again = evidence.attempts(t.case.having(seed=seed) for t in evidence.sample(wrong, 4) for seed in seeds)
    if not any(trial.verdict for trial in again):
        return None
    said = Sentence("from some starts it divides by zero, as the mean of an empty cluster does")
    return Diagnosis(said, "condition", conditions=("empty-cluster",))
