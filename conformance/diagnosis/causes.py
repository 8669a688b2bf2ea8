"""The property of the input that separates failures from passes."""

from dataclasses import replace
from functools import cache
from itertools import combinations

import numpy as np

from ...spec.core.wording import Sentence
from ..operations.core.mistakes import Condition, Diagnosis
from ..run.trial import Trial
from .alterations import nearby
from .conditions import conditions, explained
from .evidence import Evidence

BY_CHANCE = 1e-4  # the most that a property may owe to it
LEAST_PASSES = 10  # without the property
CURES = 10


def condition_of_failure(evidence: Evidence) -> Diagnosis | None:
    failed, wrong = evidence.failed, evidence.wrong
    if not failed or len(evidence.trials) - len(failed) < LEAST_PASSES:
        return None
    if not wrong:
        # Close points near the origin lose digits in the same way, but no shift shows it.
        return _cause(evidence, [trial for trial in failed if trial.case.is_offset] or failed)
    return _cause(evidence, wrong)


def _cause(evidence: Evidence, failed: list[Trial]) -> Diagnosis | None:
    """One condition for all the failures, or two that share them."""

    def is_failure(trial: Trial) -> bool:
        return trial.verdict.failed and not (evidence.wrong and trial.only_loses_digits)

    @cache
    def is_cured(condition: Condition, trial: Trial) -> bool | None:
        again = evidence.attempt(condition.removed(trial.case)) if condition.removed else None
        return None if again is None else not is_failure(again)

    @cache
    def nearby_failures() -> list[Trial]:
        near = (case for trial in evidence.sample(failed, 6) for case in nearby(trial.case))
        return [] if evidence.hangs else list(filter(is_failure, evidence.attempts(near)))

    def explains(condition: Condition, failures: list[Trial]) -> bool:
        failures = [trial for trial in failures if condition.is_present(trial.case) is not None]
        if not failures or _without(condition, failures):
            return False
        if condition.removed is None:
            return _is_no_coincidence(evidence, condition, failures)
        sample = evidence.sample(failures, CURES)
        if any(is_cured(condition, trial) is False for trial in sample):
            return False
        return sum(bool(is_cured(condition, trial)) for trial in sample) >= (2 if evidence.wrong else 1)

    removable = []
    for each in conditions(evidence, failed):
        if explains(each, failed) and not (evidence.wrong and _without(each, nearby_failures())):
            return replace(explained(each, evidence, failed), conditions=(each.name,))
        removable += [each] if each.removed else []
    for one, other in combinations(removable, 2):
        having_one = [trial for trial in failed if one.is_present(trial.case)]
        is_shared = explains(other, _without(one, failed)) and explains(
            one, _without(other, failed) or having_one
        )
        if is_shared and not _without(one, _without(other, nearby_failures())):
            said = Sentence("it is right unless {one}; or {other}", one=one.words, other=other.words)
            return Diagnosis(said, "condition", conditions=(one.name, other.name))
    return None


def _without(condition: Condition, trials: list[Trial]) -> list[Trial]:
    marks = [condition.is_present(trial.case) for trial in trials]
    return [
        trial
        for trial, is_present in zip(trials, marks, strict=True)
        if is_present is not None and not is_present
    ]


def _is_no_coincidence(evidence: Evidence, condition: Condition, failures: list[Trial]) -> bool:
    """A property that cannot be taken away must bring failure, more often than chance explains."""
    known = [trial for trial in evidence.trials if condition.is_present(trial.case) is not None]
    having = [trial for trial in known if condition.is_present(trial.case)]
    smallest = min(6, *(trial.case.size for trial in failures))
    share = np.mean([trial in having for trial in known if trial.case.size >= smallest])
    is_frequent = len(failures) >= condition.rate * len(having)
    return (
        is_frequent and len(known) - len(having) >= LEAST_PASSES and bool(share ** len(failures) < BY_CHANCE)
    )
