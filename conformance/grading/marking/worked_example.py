"""A failing input, worked as the course would work it."""

from ....reports.summary import brief
from ...operations.core.working import Working
from ...protocol.worker import plain
from ...run.trial import Trial
from ...solve.exercise import STEP_BY_STEP


def show_working(trial: Trial, working: Working) -> None:
    if trial.case.size <= STEP_BY_STEP:
        trial.case.operation.marking.work(trial, working)
    if trial.case.size <= STEP_BY_STEP or trial.case.space is None:
        _show_a_right_answer(trial, working)


def _show_a_right_answer(trial: Trial, working: Working) -> None:
    """Only one that is written as the student's would be: under the same conventions, and numbered from 0."""
    operation, arguments = trial.case.operation, trial.call.arguments
    if operation.reference is None or working.first_index:
        return
    answer = plain(operation.reference(**arguments))
    conventions = {name: fitting[0] for name, fitting in trial.verdict.conventions.items()}
    if operation.judge(answer, arguments, conventions).verdict:
        working.heading("One right answer")
        working.paragraph("{answer}", "code", answer=brief(_rounded(answer)))


def _rounded(answer: object) -> object:
    if isinstance(answer, list):
        return [_rounded(item) for item in answer]
    return float(f"{answer:.6g}") if isinstance(answer, float) else answer
