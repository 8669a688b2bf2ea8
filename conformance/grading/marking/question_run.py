"""Putting one question to one program, and telling the failures that cost marks from those that do not."""

import json
import math
from dataclasses import dataclass, field, replace
from functools import lru_cache

from ....spec.core.conventions import Conventions
from ...cases import Case
from ...cases.case import SMALL
from ...cases.edits import with_lengths
from ...protocol.connection import Reply
from ...run.examination import Examination
from ...run.findings import Finding, findings
from ...run.signature import Call
from ...run.trial import Trial, judge
from ..sandbox.program import Program
from .question_cases import QuestionCases, is_in_domain, is_marked

LIMITS_PER_QUESTION = 12  # what all of its cases may take together
ADVICE_SECONDS = 1.0
LONGEST_REMEMBERED = 4000
FEW = 0.15
MAGNIFYING = 1024


@dataclass(frozen=True)
class Sent:
    """A reply to a case, which equals any other that would get the same verdict."""

    case: Case
    text: str
    rest: tuple[Call, Reply, Conventions] = field(compare=False)


@lru_cache(maxsize=3000)
def _judged(sent: Sent) -> Trial:
    return judge(sent.case, *sent.rest, theorems=False)


def _judge_once(case: Case, call: Call, reply: Reply, conventions: Conventions) -> Trial:
    """Most of a class gives the same answers."""
    text = json.dumps([reply.answer, reply.kind, reply.message, conventions])
    if len(text) > LONGEST_REMEMBERED:
        return judge(case, call, reply, conventions, theorems=False)
    return replace(_judged(Sent(case, text, (call, reply, conventions))), call=call, reply=reply)


class QuestionRun(Examination):
    """Once taken, `trials` holds those that count, and `forgiven` the failures that cost nothing."""

    def __init__(self, program: Program, asked: QuestionCases) -> None:
        question = asked.question
        super().__init__(program, question.signature, question.conventions, program.time_limit, _judge_once)
        self.program, self.asked, self.question = program, asked, question
        self.forgiven: dict[Trial, str] = {}  # with the kind of advice
        self.unanswered: list[Case] = []
        self.too_slow_for: Case | None = None
        self.failures: list[Finding] = []
        self.keeps_to_marked = False

    def pose(self, case: Case) -> Call | None:
        """Shrinking and diagnosis must stay among the inputs that count."""
        if self.keeps_to_marked and not (
            is_in_domain(self.question, case) and is_marked(self.question, case)
        ):
            return None
        return super().pose(case)

    def take(self) -> None:
        self.renew()
        self.run(case for case in self.asked.marked if case.size <= self.largest_small)
        self._larger_cases()
        self.run([])  # to hold the larger cases to the same conventions
        answered = {trial.case for trial in self.trials}
        largest = self.too_slow_for.size - 1 if self.too_slow_for else math.inf
        self.unanswered = [
            case
            for case in self.asked.marked
            if case not in answered and case.size <= largest and self.pose(case)
        ]
        self.forgiven = {trial: "digits" for trial in self.trials if self._only_loses_digits(trial)}
        excused = self.operation.marking.excused(self).items()
        self.forgiven |= {trial: kind for trial, kind in excused if kind not in self.question.graded}
        self.forgiven |= self._due_to_a_threshold()
        self.trials = [trial for trial in self.trials if trial not in self.forgiven]
        self.failures = [finding for finding in findings(self) if finding.failed]
        self.keeps_to_marked = True

    def renew(self) -> None:
        self.program.turn_to(self.question.name, LIMITS_PER_QUESTION * self.time_limit)

    @property
    def is_right(self) -> bool:
        return not self.failures and not self.unanswered and any(trial.verdict for trial in self.trials)

    @property
    def hung(self) -> bool:
        return any(trial.reply.kind == "timeout" for trial in self.trials)

    def advice(self) -> dict[str, list[Trial]]:
        """The failures that cost nothing, by kind. The hard inputs are tried only now."""
        hard = Examination(
            self.program, self.signature, {}, min(self.time_limit, ADVICE_SECONDS), _judge_once
        )
        hard.declared, hard.inferred, hard.precision = self.declared, self.inferred.copy(), self.precision
        self.renew()
        hard.run(case for case in self.asked.advisory if case.size <= SMALL and not self.too_slow_for)
        found: dict[str, list[Trial]] = {}
        failed = {trial: None for finding in findings(hard) for trial in finding.failed}
        for trial, kind in (self.forgiven | failed).items():
            marking = self.operation.marking
            kind = marking.kind_shown_by(trial) or kind
            kind = kind or next(k for k in marking.hard_kinds(trial.case) if k not in self.question.graded)
            found.setdefault(kind, []).append(trial)
        return found

    def _larger_cases(self) -> None:
        for case in (case for case in self.asked.marked if case.size > self.largest_small):
            if self.trials and self.trials[-1].reply.kind in ("timeout", "died"):
                return
            if trial := self.attempt(case):
                if trial.reply.kind == "timeout" and self.may_be_slow(case):
                    self.too_slow_for = case
                    return
                self.trials.append(trial)

    def _pace(self, method: str | None) -> tuple[int, float]:
        """A student's process is timed from outside, for all its calls together."""
        return super()._pace(method)[0], self.program.spent / 10

    def _only_loses_digits(self, trial: Trial) -> bool:
        return "extreme-scales" not in self.question.graded and trial.only_loses_digits

    def _due_to_a_threshold(self) -> dict[Trial, str]:
        """A few failures, all of which go away once the same input is magnified."""
        kind = self.operation.marking.kind_of_threshold
        failed = [trial for trial in self.trials if trial.verdict.failed and trial not in self.forgiven]
        if kind in self.question.graded or len(failed) > FEW * len(self.trials):
            return {}
        magnified = (with_lengths(trial.case, lambda lengths: lengths * MAGNIFYING) for trial in failed)
        is_cured = all(trial.verdict.is_readable for trial in failed) and all(
            (again := self.attempt(case)) and (again.verdict or self._only_loses_digits(again))
            for case in magnified
        )
        return dict.fromkeys(failed, kind) if is_cured else {}
