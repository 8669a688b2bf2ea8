"""What an engine answered for one method, and the means to ask it more."""

import contextlib
from collections.abc import Iterable
from functools import cache, cached_property

from ...spec import InputError
from ..cases import Case
from ..cases.case import SMALL
from ..operations.core.mistakes import Seen
from ..run.examination import Examination
from ..run.history import repeats_itself
from ..run.trial import Trial
from .alterations import jittered, nearby
from .fresh import fresh_cases, is_ordinary

CALL_SECONDS = 3.0
SECONDS_TO_HANG = 0.3  # for an engine that is known to
MOST_HANGS = 3
ENOUGH = 3  # failures that an explanation must account for


class Evidence:
    """`trials` are those of the fresh inputs, then those of the run."""

    def __init__(self, examination: Examination, method: str | None, patience: float) -> None:
        self.examination, self.operation, self.method = examination, examination.operation, method
        self.patience, self.repeats = patience, repeats_itself(examination)
        self.seen = cache(self._seen)
        own = [t for t in examination.trials if t.case.method == method and not t.verdict.undecided]
        self.hangs = any(trial.reply.kind == "timeout" for trial in own)
        self.fresh: list[Trial] = []
        self.trials = list(own)
        if any(trial.verdict.failed for trial in own):
            with contextlib.suppress(TimeoutError):
                self._ask_fresh_inputs()
                self._look_near_failures()
        self.trials = [*self.fresh, *self.trials]
        self.failed = [trial for trial in self.trials if trial.verdict.failed]

    def _ask_fresh_inputs(self) -> None:
        for case in fresh_cases(self.operation, self.method):
            self.fresh += self.attempts([case])
            if sum(trial.reply.kind in ("timeout", "died") for trial in self.fresh) >= MOST_HANGS:
                return

    def _look_near_failures(self) -> None:
        """A rare mistake needs more failures than chance gave, and if it can be, on ordinary inputs."""
        failed = [trial for trial in [*self.fresh, *self.trials] if trial.verdict.failed]
        ordinary = [trial for trial in failed if is_ordinary(trial.case)]
        if len(ordinary) < 2 * ENOUGH and not self.hangs:
            self.trials += self.attempts(case for trial in ordinary for case in nearby(trial.case))
            self.trials += self.attempts(jittered(trial.case) for trial in self.sample(failed, 12))

    def attempt(self, case: Case) -> Trial | None:
        """None if there is no verdict. Raises TimeoutError once the engine has taken too long in all."""
        if self.patience < 0:
            raise TimeoutError
        is_quick = self.hangs and case.size <= SMALL
        try:
            trial = self.examination.attempt(case, SECONDS_TO_HANG if is_quick else CALL_SECONDS)
        except InputError:  # an edit has taken the input outside the definition
            return None
        if trial is None:
            return None
        self.patience -= trial.reply.seconds
        is_only_slow = trial.reply.kind == "timeout" and not self.hangs
        return None if is_only_slow or trial.verdict.undecided else trial

    def attempts(self, cases: Iterable[Case]) -> list[Trial]:
        return [trial for case in cases if (trial := self.attempt(case))]

    @cached_property
    def wrong(self) -> list[Trial]:
        """The failures that are more than lost digits."""
        return [trial for trial in self.failed if not trial.only_loses_digits]

    @cached_property
    def ordinary(self) -> list[Trial]:
        """The answers to ordinary inputs, the wrong ones first. Other inputs may show a second mistake."""
        answered = [trial for trial in self.trials if not trial.crashed and is_ordinary(trial.case)]
        readable = [trial for trial in answered if trial.verdict.is_readable]
        if sum(trial.verdict.failed for trial in readable) > ENOUGH * (len(answered) - len(readable)):
            answered = readable  # the few others, like crashes, say nothing of the main mistake
        return sorted(answered, key=lambda trial: not trial.verdict.failed)

    def _seen(self, trial: Trial) -> Seen:
        """With the conventions that were declared: those inferred from wrong answers mean little."""
        examination, case = self.examination, Case(trial.case.id, self.operation, trial.call.arguments)
        declared = {"precision": examination.precision, **examination.declared["weights" in case.arguments]}
        first_label = examination.conventions(trial.case).get("first_label", 0)
        return Seen(case, trial.reply.answer, trial.answer, trial.verdict, declared, first_label)

    @staticmethod
    def sample(trials: list[Trial], count: int) -> list[Trial]:
        """Spread over the list. Large inputs are taken only for want of others."""
        trials = [trial for trial in trials if trial.case.size <= SMALL] or trials[:ENOUGH]
        return trials[:: max(1, len(trials) // count)][:count]
