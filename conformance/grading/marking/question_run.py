"""Putting one question to one program, and telling the failures that cost marks from those that do not."""

import json
import math
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache

import numpy as np

from ....spec.core.conventions import Conventions
from ...cases import Case
from ...cases.edits import with_coordinates
from ...diagnosis.fresh import has_ties
from ...operations.core.marking import DIGITS, ONE_COLUMN, Kind
from ...protocol.connection import Reply
from ...run.examination import Examination
from ...run.findings import Finding, findings
from ...run.signature import Call
from ...run.trial import Trial, judge
from ..sandbox.program import Program
from .question_cases import QuestionCases, is_in_domain, unmarked_kinds

LIMITS_PER_STAGE = 12  # what the calls of one stage may take together, such as those on small inputs
ADVICE_SECONDS = 1.0
LONGEST_REMEMBERED = 4000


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


def _has_one_column(case: Case) -> bool:
    return "points" in case.arguments and case.arguments["points"].shape[1] == 1


class QuestionRun(Examination):
    """Once taken, `trials` holds those that count, and `excused` the failures that cost nothing.

    No input is asked twice: a second try could only acquit a wrong program by luck.
    """

    def __init__(self, program: Program, asked: QuestionCases) -> None:
        question = asked.question
        super().__init__(program, question.signature, question.conventions, program.time_limit, _judge_once)
        self.program, self.asked, self.question = program, asked, question
        self.excused: dict[Trial, Kind] = {}
        self.unanswered: list[Case] = []  # as it hung, or its process ended
        self.too_slow_for: Case | None = None
        self.failures: list[Finding] = []
        self.kinds_allowed: list[Kind] | None = None
        self.on_one_column: list[Trial] = []  # if those are set aside

    def pose(self, case: Case) -> Call | None:
        """Shrinking and diagnosis must stay among inputs like the one that failed."""
        if self._is_set_aside(case):
            return None
        if self.kinds_allowed is not None:
            if not is_in_domain(self.question, case):
                return None
            if any(kind not in self.kinds_allowed for kind in unmarked_kinds(self.question, case)):
                return None
        return super().pose(case)

    def take(self) -> None:
        """The larger inputs are only for a program that is right on the small ones."""
        marked = self.asked.marked
        self.renew()
        small = [case for case in marked if case.size <= self.largest_small]
        self.run(sorted(small, key=has_ties), patience=math.inf)  # a hang on a tie then hides no other work
        self._set_one_column_aside()
        if {trial for trial in self.trials if trial.verdict.failed} <= self._excused().keys():
            self._climb([case for case in marked if case.size > self.largest_small])
        if self.was_stopped:
            answered = {trial.case for trial in self.trials}
            self.unanswered = [case for case in marked if case not in answered and self.pose(case)]
        self.trials = self.operation.marking.reviewed(self.trials)
        self.excused = self._excused()
        self.trials = [trial for trial in self.trials if trial not in self.excused]
        self.failures = [finding for finding in findings(self) if finding.failed]
        self.kinds_allowed = []

    def renew(self) -> None:
        self.program.turn_to(self.question.name, LIMITS_PER_STAGE * self.time_limit)

    @property
    def is_right(self) -> bool:
        return not self.failures and any(trial.verdict for trial in self.trials)

    @property
    def hung(self) -> bool:
        return any(trial.reply.kind == "timeout" for trial in self.trials)

    @property
    def was_stopped(self) -> bool:
        """Each further call could take a time limit, or a new process."""
        return any(trial.reply.kind in ("timeout", "died") for trial in self.trials)

    @cached_property
    def failures_on_coinciding(self) -> list[Trial]:
        """One that has an excuse too is hard in two ways, and so never counts."""
        trials = self._aside(self.asked.coinciding, self.time_limit)
        excuses = self._excuses([*self.trials, *self.excused, *trials])
        self.excused |= {trial: excuses[trial] for trial in trials if trial in excuses}
        return [trial for trial in trials if trial.verdict.failed and trial not in excuses]

    def advice(self) -> dict[Kind, list[Trial]]:
        """The failures that cost nothing, by kind. The hard inputs are tried only now."""
        found = {ONE_COLUMN: self.on_one_column} if self.on_one_column else {}
        for trial, kind in self.excused.items():
            found.setdefault(kind, []).append(trial)
        for trial in self._aside(self.asked.advisory, min(self.time_limit, ADVICE_SECONDS)):
            is_slow = trial.reply.kind == "timeout" and self.too_slow_for
            if trial.verdict.failed and not is_slow:
                found.setdefault(unmarked_kinds(self.question, trial.case)[0], []).append(trial)
        return found

    def _aside(self, cases: list[Case], seconds: float) -> list[Trial]:
        """More trials under the same conventions, which leave those that count as they are."""
        other = Examination(self.program, self.signature, {}, seconds, _judge_once)
        other.inferred, other.precision = self.inferred.copy(), self.precision
        other.declared = self.declared
        self.renew()
        asked = (case for case in cases if case.size <= self.largest_small and not self._is_set_aside(case))
        other.run(asked, patience=math.inf)
        return other.trials

    def _is_set_aside(self, case: Case) -> bool:
        return bool(self.on_one_column) and _has_one_column(case)

    def _set_one_column_aside(self) -> None:
        """Right programs in R trip on that shape too. It is the cause if nothing else can be."""
        is_asked = self.question.columns == 1 or ONE_COLUMN.name in self.question.graded
        if not self.program.language.drops_columns or is_asked or self.was_stopped:
            return
        narrow = [trial for trial in self.trials if _has_one_column(trial.case)]
        failed = [trial for trial in narrow if trial.verdict.failed]
        readable = {trial for trial in self.trials if trial.verdict.is_readable}
        answers_none = readable and readable.isdisjoint(narrow)
        if failed and (answers_none or all(map(self._holds_in_the_plane, failed))):
            self.on_one_column = failed
            self.trials = [trial for trial in self.trials if trial not in narrow]

    def _holds_in_the_plane(self, trial: Trial) -> bool:
        """A column of zeros changes no distance, and no tie."""
        again = self.attempt(with_coordinates(trial.case, lambda rows: np.pad(rows, ((0, 0), (0, 1)))))
        return bool(again and again.verdict)

    def _climb(self, cases: list[Case]) -> None:
        self.renew()
        for case in cases:
            trial = self.attempt(case)
            if trial and trial.reply.kind == "timeout" and self.may_be_slow(case):
                self.too_slow_for = case
                break
            self.trials += [trial] if trial else []
            if trial and trial.reply.kind in ("timeout", "died"):
                break
        self.run([])  # to hold them to the same conventions

    def _excuses(self, trials: list[Trial]) -> dict[Trial, Kind]:
        excuses = {trial: DIGITS for trial in trials if trial.only_loses_digits}
        return excuses | self.operation.marking.excused(trials)

    def _excused(self) -> dict[Trial, Kind]:
        """But for the kinds that the question counts in full."""
        excuses = self._excuses(self.trials).items()
        return {trial: kind for trial, kind in excuses if kind.name not in self.question.graded}
