"""What a student reads about one question: why it has its mark, the mistake, and the advice."""

from ....reports.document import Document
from ....reports.language import translator
from ....spec import Clause
from ....spec.core.verdict import INTERFACE
from ....spec.core.wording import Sentence
from ...operations.core.working import Working
from ...run.findings import Finding, plainest
from ...run.trial import Trial
from ..labs.custom import CUSTOM
from ..sandbox.program import Program
from .counterexample import fault_in, show_call, show_counterexample, show_reply, shrunk
from .credit import FOR_A_SLIP, Credit, Standing, in_marks
from .delegation import ready_made_calls
from .question_run import QuestionRun
from .worked_example import show_working

ATTEMPTS_FOR_A_MISTAKE = 60  # at a smaller input
ATTEMPTS_FOR_ADVICE = 12


def explain(run: QuestionRun, credit: Credit, text: Document, working: Working) -> str | None:
    """Gives the mistake in a line, as the class page counts it."""
    text.paragraph("{sentence}", "pass" if credit.share == 1 else "", sentence=_reason(run, credit))
    if credit.standing is Standing.READY_MADE:
        return None
    if credit.standing is Standing.RIGHT:
        _give_advice(run, text)
        return None
    if credit.standing is Standing.COINCIDING:
        trial = shrunk(run, run.failures_on_coinciding, ATTEMPTS_FOR_A_MISTAKE)
        _show_failure(run, trial, trial.verdict.clause, text, working)
        return text.words("it goes wrong when two points coincide")
    return _explain_failure(run, credit, text, working)


def show_problems(program: Program, text: Document) -> None:
    for problem in program.problems[:5]:
        text.paragraph("While your file was loading: {problem}", "warn", problem=problem)


def _reason(run: QuestionRun, credit: Credit) -> Sentence:
    question = run.question
    facts = {
        "count": len(run.trials),
        "earned": in_marks(credit, question.marks),
        "most": float(question.marks * question.partial),
        "work": min(int(100 * credit.work), 99),
    }
    match credit.standing:
        case Standing.RIGHT:
            return Sentence(
                "Your answers satisfy the definition on all the {count} inputs that count.", **facts
            )
        case Standing.READY_MADE:
            return Sentence(
                "{function} hands its job to {calls}. The question asks you to write the algorithm yourself.",
                function=run.program.function_of(question),
                calls=", ".join(ready_made_calls(run)),
            )
        case _ if not question.partial:
            return Sentence("Your function has a mistake, and this question gives marks only to a right one.")
        case Standing.COINCIDING:
            return Sentence(
                "Your function is right except where two points coincide, so it earns {share}% of the marks.",
                share=round(100 * FOR_A_SLIP),
            )
        case Standing.SLIP:
            return Sentence(
                "Your method is right, and only the way that you present the answer is wrong, "
                "so it earns {share}% of the marks.",
                share=round(100 * FOR_A_SLIP),
            )
        case Standing.ONE_THING:
            return Sentence(
                "Your function does the job but for one mistake, so it earns {earned}, where a wrong answer "
                "can reach {most}.",
                **facts,
            )
        case Standing.PARTLY_RIGHT:
            return Sentence(
                "Where a guess would not do, your function gets {work}% of the work right, so it earns "
                "{earned}, where a wrong answer can reach {most}.",
                **facts,
            )
        case _ if not any(trial.verdict.is_readable for trial in run.trials):
            return Sentence("Your function gives no answer of the form asked, so it earns no marks.")
    return Sentence(
        "Your function gets too little of the work right to tell it from a guess, so it earns no marks."
    )


def _explain_failure(run: QuestionRun, credit: Credit, text: Document, working: Working) -> str | None:
    """A function that never runs has no mistake of method."""
    if any(trial.crashed for trial in run.trials):
        show_problems(run.program, text)
    if not run.failures:
        return None
    finding = _main_finding(run)
    if all(trial.reply.kind == "raised" for trial in run.trials):
        show_counterexample(run, plainest(finding.failed), finding.clause, text)
        return None
    method = plainest(finding.failed).case.method
    mistake, diagnosis = _mistake(run, credit, method), credit.diagnoses.get(method)
    if diagnosis and diagnosis.kind == "observation":
        text.paragraph("What its answers show: {mistake}.", mistake=mistake)
    elif mistake:
        text.paragraph("The mistake: {mistake}.", "fail", mistake=mistake)
    if run.unanswered:
        text.paragraph("The run was stopped, so {count} inputs got no answer.", count=len(run.unanswered))
    trial = shrunk(run, finding.failed, ATTEMPTS_FOR_A_MISTAKE, clause=finding.clause)
    _show_failure(run, trial, finding.clause, text, working)
    return text.said(mistake or Sentence("it breaks {clause}", clause=Sentence(finding.clause.id)))


def _main_finding(run: QuestionRun) -> Finding:
    """The definition's first clause says more than its consequences, unless it hardly ever breaks."""
    most = max(len(finding.failed) for finding in run.failures)
    return next(finding for finding in run.failures if 4 * len(finding.failed) >= most)


def _mistake(run: QuestionRun, credit: Credit, method: str | None) -> Sentence | None:
    if run.hung:
        return Sentence("it does not finish")
    if run.was_stopped:
        return Sentence("its process ends, or has to be stopped")
    diagnosis = credit.diagnoses.get(method)
    if diagnosis is None or diagnosis.kind == "unexplained":  # the input that follows says as much
        return None
    if len(run.question.method) > 1:
        return Sentence("{method}: {mistake}", method=Sentence(method or ""), mistake=diagnosis.sentence)
    return diagnosis.sentence


def _show_failure(
    run: QuestionRun, trial: Trial, clause: Clause | None, text: Document, working: Working
) -> None:
    assert clause
    show_counterexample(run, trial, clause, text)
    text.heading("The definition")
    rule = CUSTOM.form if clause.is_form and not run.question.has_usual_form else clause
    text.paragraph("{rule}", "rule", rule=translator(text.language)(rule.statement))
    origin = text.said(Sentence(clause.id))
    if text.language == "en" and clause.source != INTERFACE:  # as the sources are cited in English
        origin += f" · {clause.source}"
    text.paragraph("{origin}", "muted", origin=origin)
    working.names, working.first_index = text.names, run.program.language.first_index
    show_working(trial, working)


def _give_advice(run: QuestionRun, text: Document) -> None:
    if case := run.too_slow_for:
        text.paragraph("It is too slow for {n} points, which costs no marks.", "warn", n=case.size)
    if advice := run.advice():
        text.heading("Advice, which costs no marks")
    for kind, trials in advice.items():
        trial = shrunk(run, trials, ATTEMPTS_FOR_ADVICE)
        text.paragraph("{advice}", "warn", advice=kind.advice)
        show_call(run, trial, text)
        show_reply(run, trial, text)
        if not trial.crashed:
            text.paragraph("What is wrong: {witness}.", "muted", witness=fault_in(trial))
