"""The property of the input that separates failures from passes."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, cached_property
from itertools import combinations

import numpy as np

from ...spec.core.wording import Sentence
from ..cases import Case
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
    # Close points near the origin lose digits in the same way, but no shift shows it.
    inquiry = Inquiry(evidence, wrong or [trial for trial in failed if trial.case.is_offset] or failed)
    tried = []
    for condition in conditions(evidence, inquiry.failed):
        if inquiry.is_the_cause(condition):
            return replace(explained(condition, evidence, inquiry.failed), conditions=(condition.name,))
        tried.append(condition)
    for one, other in combinations([each for each in tried if each.removed], 2):
        if inquiry.are_the_causes(one, other):
            said = Sentence("it is right unless {one}; or {other}", one=one.words, other=other.words)
            return Diagnosis(said, "condition", conditions=(one.name, other.name))
    return None


class Inquiry:
    """Tries to refute conditions. Where there is a worse mistake, lost digits count as no failure."""

    def __init__(self, evidence: Evidence, failed: list[Trial]) -> None:
        self.evidence, self.failed = evidence, failed
        self.fails_after = cache(self._fails_after)

    def is_the_cause(self, condition: Condition) -> bool:
        return self._explains(condition, self.failed) and not _without(condition, self._nearby_failures)

    def are_the_causes(self, one: Condition, other: Condition) -> bool:
        having_one = [trial for trial in self.failed if one.is_present(trial.case)]
        return (
            self._explains(other, _without(one, self.failed))
            and self._explains(one, _without(other, self.failed) or having_one)
            and not _without(one, _without(other, self._nearby_failures))
        )

    def _explains(self, condition: Condition, failures: list[Trial]) -> bool:
        failures = [trial for trial in failures if condition.is_present(trial.case) is not None]
        if not failures or _without(condition, failures):
            return False
        if condition.removed is None:
            return _is_no_coincidence(self.evidence, condition, failures)
        sample = self.evidence.sample(failures, CURES)
        if any(self.fails_after(condition.removed, trial) for trial in sample):
            return False
        cures = [self.fails_after(condition.removed, trial) for trial in sample].count(False)
        worse = [self.fails_after(condition.heightened, trial) for trial in sample if condition.heightened]
        return cures >= (2 if self.evidence.wrong else 1) and worse.count(False) <= worse.count(True)

    def _fails_after(self, change: Callable[[Case], Case], trial: Trial) -> bool | None:
        again = self.evidence.attempt(change(trial.case))
        return None if again is None else self._is_failure(again)

    def _is_failure(self, trial: Trial) -> bool:
        return trial.verdict.failed and not (self.evidence.wrong and trial.only_loses_digits)

    @cached_property
    def _nearby_failures(self) -> list[Trial]:
        if self.evidence.hangs or not self.evidence.wrong:
            return []
        near = (case for trial in self.evidence.sample(self.failed, 6) for case in nearby(trial.case))
        return list(filter(self._is_failure, self.evidence.attempts(near)))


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
