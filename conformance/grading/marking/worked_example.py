"""A failing input, worked as the course would work it."""

from ....reports.summary import brief
from ...operations.core.working import Working
from ...protocol.worker import plain
from ...run.trial import Trial
from ...solve.exercise import STEP_BY_STEP


def show_working(trial: Trial, working: Working) -> None:
    operation = trial.case.operation
    if trial.case.size <= STEP_BY_STEP:
        operation.marking.work(trial, working)
    elif operation.cases.rounds:
        return
    if operation.reference:
        answer = plain(operation.reference(**trial.call.arguments))
        working.heading("One right answer")
        working.paragraph("{answer}", "code", answer=brief(_rounded(answer)))


def _rounded(answer: object) -> object:
    if isinstance(answer, list):
        return [_rounded(item) for item in answer]
    return float(f"{answer:.6g}") if isinstance(answer, float) else answer
