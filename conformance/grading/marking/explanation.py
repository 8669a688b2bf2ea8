"""What a student reads about one question: the marks, the mistake, the smallest failing input, the advice."""

from functools import partial
from typing import Any

import numpy as np

from ....reports.document import Document
from ....reports.grading.record import score
from ....reports.html import figures_of
from ....reports.language import translator
from ....reports.summary import brief
from ....spec import Clause
from ....spec.core.verdict import INTERFACE
from ....spec.core.witness import Witness
from ....spec.core.wording import Sentence
from ...diagnosis import diagnose
from ...run.counterexamples import LARGEST_DRAWN, picture_of, unusual_conventions
from ...run.findings import Finding, plainest, smallest
from ...run.history import depends_on_history
from ...run.trial import Trial
from .credit import Credit
from .question_run import QuestionRun
from .worked_example import show_working

SHRINKING_ATTEMPTS = 60

ADVICE = {
    "duplicates": Sentence("It goes wrong when two objects coincide."),
    "extreme-scales": Sentence("It goes wrong on very large, very small or very close numbers."),
    "empty-classes": Sentence("It goes wrong when a class becomes empty."),
    "tiny-sizes": Sentence("It goes wrong on two objects."),
    "digits": Sentence("It loses digits, as rounding or the subtraction of large squares does."),
    "early-stop": Sentence("It stops before the centers have settled, when they move slowly."),
}


def explain_success(run: QuestionRun, document: Document) -> None:
    count = len(run.trials)
    document.paragraph(
        "Your answers satisfy the definition on all the {count} inputs that count.", "pass", count=count
    )
    if case := run.too_slow_for:
        document.paragraph("It is too slow for {n} objects, which costs no marks.", "warn", n=case.size)
    if advice := run.advice():
        document.heading("Advice, which costs no marks")
    for kind, trials in advice.items():
        trial = plainest(trials)
        document.paragraph("{advice}", "warn", advice=ADVICE[kind])
        document.paragraph("{call}: {witness}.", "muted", call=_call(run, trial), witness=_witness(trial))


def explain_failure(
    run: QuestionRun, credits: list[Credit], document: Document, working: Document
) -> str | None:
    """Gives the mistake in a line, as the class page counts it. A function that never runs has none."""
    finding = max(run.failures, key=lambda each: len(each.failed), default=None)
    if finding is None:
        document.paragraph("It gave no answer that could be judged.", "fail")
        return None
    # The definition's first clause says more than its consequences, unless it hardly ever breaks.
    finding = next(each for each in run.failures if 4 * len(each.failed) >= len(finding.failed))
    if all(each.reply.kind == "raised" for each in run.trials):
        _show_input(run, plainest(finding.failed), finding.clause, document)
        return None
    run.renew()
    mistake = _mistake(run, finding)
    trial = plainest(finding.failed)
    if not _is_costly(run) and not depends_on_history(run):
        run.renew()
        trial = smallest(run, finding, SHRINKING_ATTEMPTS)
    if mistake:
        document.paragraph("The mistake: {mistake}.", "fail", mistake=mistake)
    _show_input(run, trial, finding.clause, document)
    _show_definition(finding.clause, document)
    _show_credits(run, credits, document)
    show_working(trial, working)
    return document.said(mistake or Sentence("it breaks {clause}", clause=finding.clause.id))


def _is_costly(run: QuestionRun) -> bool:
    """Each further call could take a time limit, or a new process."""
    return any(trial.reply.kind in ("timeout", "died") for trial in run.trials)


def _mistake(run: QuestionRun, finding: Finding) -> Sentence | None:
    if run.hung:
        return Sentence("it does not finish")
    if _is_costly(run):
        return Sentence("its process ends, or has to be stopped")
    method = plainest(finding.failed).case.method
    diagnosis = diagnose(run, method)
    mistake = diagnosis.sentence if diagnosis else None
    if mistake and len(run.question.method) > 1:
        return Sentence("{method}: {mistake}", method=method, mistake=mistake)
    return mistake


def _call(run: QuestionRun, trial: Trial) -> str:
    given = trial.call.request.arguments
    shown = (f"{name}={brief(np.asarray(given[name]).tolist())}" for name in run.question.arguments)
    return f"{run.question.function}({', '.join(shown)})"


def _witness(trial: Trial, clause: Clause | None = None) -> Witness | None:
    if trial.reply.kind == "timeout":
        return Witness("it gave no answer in the time allowed")
    broken = (part for part in trial.verdict.parts if part.failed and clause in (None, part.clause))
    return next(broken).witness


def _show_input(run: QuestionRun, trial: Trial, clause: Clause, document: Document) -> None:
    document.heading("The smallest input on which it fails")
    document.paragraph("{call}", "code", call=_call(run, trial))
    if not trial.crashed:
        if run.question.adapter:
            document.paragraph("Through the lab's adapter, it returns:")
        else:
            document.paragraph("It returns:")
        document.paragraph("{answer}", "code", answer=brief(trial.reply.answer))
    witness = _witness(trial, clause)
    document.paragraph("What is wrong: {witness}.", "fail", witness=witness)
    if not trial.crashed and "n" not in trial.case.arguments:
        document.paragraph("Objects are numbered from 0, in the order of the input.", "muted")
    if conventions := unusual_conventions(trial):
        document.paragraph("Your answer is read with {conventions}.", "muted", conventions=conventions)
    if witness and trial.case.size <= LARGEST_DRAWN:
        for figure in figures_of(picture_of(trial, witness), document.language):
            document.figure(partial(_drawn, figure))


def _drawn(figure: Any, language: str) -> Any:
    return figure


def _show_definition(clause: Clause, document: Document) -> None:
    document.heading("The definition")
    document.paragraph("{rule}", "rule", rule=translator(document.language)(clause.statement))
    facts = [
        clause.id,
        clause.french * (document.language == "fr"),
        clause.source * (clause.source != INTERFACE),
    ]
    document.paragraph("{origin}", "muted", origin=" · ".join(filter(None, facts)))


def _show_credits(run: QuestionRun, credits: list[Credit], document: Document) -> None:
    words = document.words
    document.heading("Your marks")
    document.paragraph(
        "An answer that breaks the definition earns at most {most} of the {marks} marks. "
        "Each clause earns its part of that, in proportion to the inputs on which it holds, "
        "among those where a guess would not do.",
        most=run.question.marks * run.question.partial,
        marks=run.question.marks,
    )
    document.grid(
        [words("clause"), words("holds on"), words("marks")],
        (
            [
                each.clause.id.partition(".")[2],
                f"{each.held} / {each.cases}",
                score(each.earned, each.worth, document.language),
            ]
            for each in credits
        ),
    )
    if run.unanswered:
        document.paragraph(
            "The run was stopped, so {count} inputs got no answer.", "muted", count=len(run.unanswered)
        )
