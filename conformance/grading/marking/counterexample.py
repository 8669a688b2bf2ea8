"""A small input on which a student's function fails, with what it gave and what is right."""

from functools import partial
from typing import Any

from ....reports.document import Document
from ....reports.figures.heights import on_reported_scale
from ....reports.html import figures_of
from ....reports.summary import brief
from ....spec import Clause
from ....spec.core.witness import Witness
from ...cases import Case
from ...run.counterexamples import LARGEST_DRAWN, picture_of, unusual_conventions
from ...run.findings import plainest, telling
from ...run.shrinking import shrink
from ...run.trial import Trial
from ..labs.showing import show_calls
from ..sandbox.program import Answer
from .question_cases import unmarked_kinds
from .question_run import QuestionRun


def shrunk(run: QuestionRun, failed: list[Trial], attempts: int, clause: Clause | None = None) -> Trial:
    """The plainest of these failures, made simpler while it is as hard an input and fails the same way."""
    broken = clause or plainest(failed).verdict.clause
    assert broken
    failed, is_as_telling = telling(run, failed, broken)
    start = plainest(failed)
    kinds = unmarked_kinds(run.question, start.case)
    if start.stands_for_series or start.reply.kind in ("timeout", "died") or run.was_stopped:
        return start

    def fails(case: Case) -> Trial | None:
        trial = run.attempt(case) if unmarked_kinds(run.question, case) == kinds else None
        return trial if trial and trial.reply.kind == start.reply.kind and is_as_telling(trial) else None

    run.renew()
    run.kinds_allowed = kinds
    return shrink(start, fails, attempts)


def show_counterexample(run: QuestionRun, trial: Trial, clause: Clause, text: Document) -> None:
    text.heading("A small input on which it fails")
    show_call(run, trial, text)
    show_reply(run, trial, text)
    if trial.crashed:
        return
    witness = fault_in(trial, clause)
    said = on_reported_scale(trial.verdict, witness, trial.case.size)
    text.paragraph("What is wrong: {witness}.", "fail", witness=said)
    if witness.got is not None and witness.required is not None and not clause.is_form:
        facts = {"got": witness.got, "required": witness.required}
        text.paragraph("Your value is {got}. The right value is {required}.", **facts)
    if text.names and (trial.case.space or "merges" in trial.case.arguments):
        text.paragraph(
            "The points are called {first}, {second} and so on, in the order of the input.",
            "muted",
            first=text.names[0],
            second=text.names[1],
        )
    if conventions := unusual_conventions(trial):
        text.paragraph("Your answer is read with this convention:", "muted")
        text.paragraph("{call}", "code", call=conventions)
    if trial.case.size <= LARGEST_DRAWN:
        for figure in figures_of(picture_of(trial, witness), text.language, text.names):
            text.figure(partial(_drawn, figure))


def fault_in(trial: Trial, clause: Clause | None = None) -> Witness:
    """The witness of this clause, or of the first that fails."""
    broken = (part for part in trial.verdict.parts if part.failed and clause in (None, part.clause))
    witness = next(broken).witness
    assert witness
    return witness


def show_call(run: QuestionRun, trial: Trial, text: Document) -> None:
    """As it can be pasted. From here on, the text calls the points x0, x1…: an index would look like data."""
    show_calls(run.program, run.question, trial.call.request.arguments, trial.reply, text)
    text.names = [f"x{run.program.language.first_index + index}" for index in range(trial.case.size)]


def show_reply(run: QuestionRun, trial: Trial, text: Document) -> None:
    returned = list(trial.reply.returned) if isinstance(trial.reply, Answer) else []
    if trial.crashed:
        text.paragraph("It gives no answer:")
    elif len(returned) > 1:
        text.paragraph("Together, these calls give:")
    elif run.question.adapter:
        text.paragraph("Through the lab's adapter, it returns:")
    else:
        text.paragraph("It returns:")
    answer = returned[0] if len(returned) == 1 else trial.reply.answer
    shown = trial.reply.message if trial.crashed else brief(answer)
    text.paragraph("{answer}", "code", answer=shown)


def _drawn(figure: Any, language: str) -> Any:
    return figure
