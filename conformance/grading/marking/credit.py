"""From verdicts to marks. One failure that counts leaves at most the question's `partial` share."""

import math
from typing import NamedTuple

from ....spec import Clause
from .question_run import QuestionRun

FOR_THE_FORM = 0.05  # of the partial credit


class Credit(NamedTuple):
    clause: Clause
    held: int
    cases: int
    worth: float

    @property
    def earned(self) -> float:
        return _in_hundredths(self.worth * self.held / max(self.cases, 1))


def _in_hundredths(marks: float) -> float:
    """Rounded down, so that the parts never add up to more than is at stake."""
    return math.floor(round(100 * marks, 6)) / 100


def partial_credits(run: QuestionRun) -> list[Credit]:
    """Each clause earns its worth times the share of the telling cases on which it holds."""
    question, operation = run.question, run.operation
    cases = [*(trial.case for trial in run.trials), *run.unanswered]
    telling = {*filter(operation.marking.is_telling, cases)} or {*cases}
    trials = [trial for trial in run.trials if trial.case in telling]
    defining = operation.marked
    at_stake = question.marks * question.partial

    def credit(clause: Clause, share: float) -> Credit:
        return Credit(
            clause,
            sum(operation.marking.earns(trial, clause) for trial in trials),
            len(telling),
            _in_hundredths(at_stake * share),
        )

    return [
        credit(operation.form, FOR_THE_FORM),
        *(credit(clause, (1 - FOR_THE_FORM) / len(defining)) for clause in defining),
    ]
