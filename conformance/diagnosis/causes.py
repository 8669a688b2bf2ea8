"""The property of the input that separates failures from passes."""

from functools import cache
from itertools import combinations

import numpy as np

from ...spec.core.wording import Sentence
from ..cases import Case
from ..cases.edits import restricted
from ..run.trial import Trial
from .conditions import Condition, conditions, has_ties
from .evidence import Evidence

BY_CHANCE = 1e-4  # the most that a property may owe to it


def cause(evidence: Evidence) -> Sentence | None:
    """One condition for all the failures, or two that share them."""
    failed = evidence.failed
    if len(failed) == len(evidence.trials):
        return None
    enough = 2
    if all(trial.only_loses_digits for trial in failed):
        enough = 1
        # Close points near the origin lose digits in the same way, but no shift shows it.
        failed = [trial for trial in failed if trial.case.is_offset] or failed

    @cache
    def is_cured(condition: Condition, trial: Trial) -> bool:
        again = condition.removed and evidence.attempt(condition.removed(trial.case))
        return bool(again and again.verdict)

    def explains(condition: Condition, failures: list[Trial]) -> bool:
        if not failures or not all(condition.is_present(trial.case) for trial in failures):
            return False
        if condition.removed is None:
            return _is_no_coincidence(evidence, condition, failures)
        return len(failures) >= enough and all(is_cured(condition, t) for t in evidence.sample(failures, 10))

    def without(condition: Condition) -> list[Trial]:
        return [trial for trial in failed if not condition.is_present(trial.case)]

    removable = []
    for each in conditions(evidence):
        if explains(each, failed):
            return each.mistake() if each.mistake else Sentence("it is right unless {one}", one=each.words)
        removable += [each] if each.removed else []
    for one, other in combinations(removable, 2):
        having_one = [trial for trial in failed if one.is_present(trial.case)]
        if explains(other, without(one)) and explains(one, without(other) or having_one):
            return Sentence("it is right unless {one}; or {other}", one=one.words, other=other.words)
    return None


def _is_no_coincidence(evidence: Evidence, condition: Condition, failures: list[Trial]) -> bool:
    """A property that cannot be taken away must bring failure, more often than chance explains."""
    having = [trial for trial in evidence.trials if condition.is_present(trial.case)]
    smallest = min(trial.case.size for trial in failures)
    comparable = [trial for trial in evidence.trials if trial.case.size >= min(smallest, 6)]
    share = np.mean([bool(condition.is_present(trial.case)) for trial in comparable])
    return len(failures) >= condition.rate * len(having) and bool(share ** len(failures) < BY_CHANCE)


def row_order(evidence: Evidence) -> Sentence | None:
    if evidence.operation not in ("linkage", "linkage_labels", "spanning_tree", "subdominant", "centroids"):
        return None
    small = [t for t in evidence.ordinary if t.verdict.failed and t.case.size <= 5 and not has_ties(t.case)]
    rng = np.random.default_rng(0)

    def is_right_in_some_order(case: Case) -> bool:
        shuffled = (restricted(case, rng.permutation(case.size)) for _ in range(40))
        return any((trial := evidence.attempt(each)) and trial.verdict for each in shuffled)

    if len(small) >= 3 and all(is_right_in_some_order(trial.case) for trial in evidence.sample(small, 5)):
        return Sentence(
            "it is right on the same objects in another order: it depends on their positions or indices"
        )
    return None
