"""What an engine answered for one method, and the means to test an explanation against it."""

import math
from collections.abc import Callable, Iterator
from copy import deepcopy
from functools import cached_property
from itertools import islice
from typing import Any

import numpy as np

from ...engines import vectorized
from ...spec import Clause, Verdict
from ...spec.core.answers import Malformed
from ...spec.core.space import Space
from ...spec.core.wording import Sentence
from ..cases.case import SMALL, Case
from ..cases.case import space_of as space_in
from ..protocol.connection import Reply
from ..protocol.worker import plain
from ..run.examination import Examination
from ..run.trial import Trial, judge

Test = Callable[[Trial], Any]  # truthy if the answer fits a rival definition; None if that says nothing of it
Rivals = Iterator[tuple[Sentence, Test]]

EXPERIMENT_SECONDS = 4.0
ENOUGH = 3  # failures that an explanation must account for


class Evidence:
    def __init__(self, examination: Examination, method: str | None) -> None:
        self.examination, self.method = examination, method
        self.operation = examination.operation.name
        self.trials = [t for t in examination.trials if t.case.method == method and not t.verdict.undecided]
        self.failed = [trial for trial in self.trials if trial.verdict.failed]
        self.patience = EXPERIMENT_SECONDS

    def attempt(self, case: Case) -> Trial | None:
        """An experiment. An engine that is too slow for them gets no diagnosis."""
        if self.patience < 0:
            raise TimeoutError
        trial = self.examination.attempt(case, 1.0 if case.size <= SMALL else 3.0)
        self.patience -= trial.reply.seconds if trial else 0.0
        return trial

    @cached_property
    def ordinary(self) -> list[Trial]:
        """The everyday answers on which a rival is cheap to work out."""
        is_cheap = self.operation in ("partition_count", "kmeans", "strong_forms")
        largest = SMALL if self.method else math.inf if is_cheap else 60
        return [trial for trial in self.everyday if trial.case.size <= largest]

    @cached_property
    def everyday(self) -> list[Trial]:
        """Answers to everyday inputs, the wrong ones first. Extreme inputs may show a second mistake."""
        everyday = [
            trial
            for trial in self.trials
            if not trial.crashed
            if not (
                trial.case.is_tiny or trial.case.is_huge or trial.case.is_offset or trial.case.has_duplicates
            )
        ]
        return sorted(everyday, key=lambda trial: not trial.verdict.failed)

    def all_satisfy(self, test: Test) -> bool:
        """Every ordinary answer fits the rival, and it explains enough failures."""
        # An answer that is nearly right also fits any rival that is nearly the definition.
        explained = [trial for trial in fitting_failures(test, self.ordinary) if not trial.only_loses_digits]
        # Nor does a rival explain a failure, if the right answer fits it as well.
        telling = (trial for trial in explained if not _fits(test, self._put_right(trial)))
        return len(list(islice(telling, ENOUGH))) == ENOUGH

    def _put_right(self, trial: Trial) -> Trial:
        reference = trial.case.operation.reference
        answer = plain(reference(**deepcopy(trial.call.arguments))) if reference else None
        return judge(trial.case, trial.call, Reply("answer", answer), {})

    def accepts(self, trial: Trial, answer: Any = None, **changes: Any) -> Verdict:
        """The verdict on another answer, or on this answer to another question. None removes an argument."""
        arguments = {
            name: value for name, value in (trial.call.arguments | changes).items() if value is not None
        }
        conventions = {"precision": self.examination.conventions(trial.case)["precision"]}
        answer = trial.reply.answer if answer is None else answer
        return self.examination.operation.judge(answer, arguments, conventions).verdict

    def first_label(self, trial: Trial) -> int:
        return self.examination.conventions(trial.case).get("first_label", 0)

    def on_table(self, trial: Trial, table: Any, answer: Any = None) -> Verdict:
        return self.accepts(trial, answer, dissimilarity=table, points=None, metric=None)

    @staticmethod
    def sample(trials: list[Trial], count: int) -> list[Trial]:
        """Spread over the sizes, which are in order. Large ones are taken only for want of others."""
        trials = [trial for trial in trials if trial.case.size <= SMALL] or trials[:2]
        return trials[:: max(1, len(trials) // count)][:count]


def fitting_failures(test: Test, trials: list[Trial]) -> list[Trial]:
    """None at all if one of the answers does not fit, in any form of input on which the engine fails."""
    affected = {_form(trial) for trial in trials if trial.verdict.failed}
    explained = []
    for trial in trials:
        if _form(trial) in affected:
            if (fits := _fits(test, trial)) is False:
                return []
            if fits and trial.verdict.failed:
                explained.append(trial)
    return explained


def _fits(test: Test, trial: Trial) -> bool | None:
    try:
        return None if (fits := test(trial)) is None else bool(fits)
    except (Malformed, ValueError, TypeError, IndexError, KeyError, OverflowError):
        return False  # the answer has not even the rival's shape


def only_breaks(trial: Trial, *clauses: Clause) -> bool | None:
    """None for an answer that is right, or nearly: it says nothing of where the mistake is."""
    broken = {
        part.clause
        for part in trial.verdict.parts
        if part.failed and part.clause and not part.clause.is_precision
    }
    return broken <= {*clauses} if broken else None


def _form(trial: Trial) -> frozenset[str]:
    return frozenset(trial.call.arguments)


def space_of(trial: Trial) -> Space:
    return space_in(trial.call.arguments)


def close(got: Any, expected: Any) -> bool:
    got, expected = np.asarray(got, dtype=float), np.asarray(expected, dtype=float)
    return got.shape == expected.shape and bool((abs(got - expected) <= 1e-6 * abs(expected).max()).all())


def same_classes(got: Any, expected: Any) -> bool:
    return np.array_equal(np.equal.outer(got, got), np.equal.outer(expected, expected))


def highest_below(merges: Any) -> list[float]:
    """For each row, the largest height in its subtree."""
    heights = [0.0] * (len(merges) + 1)
    for a, b, height, _ in merges:
        heights.append(max(height, heights[int(a)], heights[int(b)]))
    return heights[len(merges) + 1 :]


def is_untied(trial: Trial) -> bool:
    """All dissimilarities differ, as they do on real coordinates: every method then has one answer."""
    space = space_of(trial)
    values = np.sort(space.table[np.triu_indices(space.n, 1)])
    return bool((np.diff(values) > 1e-6 * values[-1]).all()) and bool(
        (space.data != np.round(space.data, 3)).any()
    )


def inverts(case: Case) -> bool:
    """Whether a right hierarchy of this input has a merge lower than the one before it."""
    arguments = {name: value for name, value in case.arguments.items() if name != "k"}
    return bool((np.diff(vectorized.linkage(**arguments)[:, 2]) < 0).any())
