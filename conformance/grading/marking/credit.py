"""From verdicts to a share of the marks, by the table in docs/marks.md."""

import math
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ...cases import Case
from ...diagnosis import Diagnosis, diagnose
from ...operations.core.mistakes import are_alike
from ...operations.core.operation import Judged
from ...protocol.worker import plain
from ...run.history import depends_on_history, is_left_to_chance
from ...run.trial import Trial
from .question_run import QuestionRun

FOR_A_SLIP = 0.9  # of the marks
FOR_ONE_THING = 0.7  # of the partial credit, at least
LUCK = 0.2  # the share of the work that a program may get right without doing any
MOST = 0.6  # the share of the work that earns as much as one proven mistake does
NEARLY_ALL = 0.8  # of its answers: with a wrong radius, say, a program often ends at a guess
FEWEST_DECIMALS = 3  # to which rounding is only a matter of presentation
FEWEST_TELLING = 5  # points, among fewer of which any guess may be right


class Standing(Enum):
    RIGHT = auto()
    COINCIDING = auto()  # it fails only where two points coincide
    SLIP = auto()  # of presentation
    ONE_THING = auto()
    PARTLY_RIGHT = auto()
    NO_WORK = auto()
    READY_MADE = auto()


class Credit(NamedTuple):
    standing: Standing
    share: float  # of the question's marks
    work: float = 0.0  # the share of it that is right, on the inputs where a guess would not do
    diagnoses: dict[str | None, Diagnosis | None] = {}  # for each method that fails  # noqa: RUF012


def credit_of(run: QuestionRun) -> Credit:
    partial = run.question.partial
    for_a_slip = FOR_A_SLIP if partial else 0.0
    if run.is_right:
        return (
            Credit(Standing.COINCIDING, for_a_slip)
            if run.failures_on_coinciding
            else Credit(Standing.RIGHT, 1)
        )
    diagnoses, work = _diagnoses(run), _work_done(run)
    standing = _standing(run, [*diagnoses.values()], work)
    by_work = float(np.interp(work, [LUCK, MOST, 1], [0, FOR_ONE_THING, 1]))
    shares = {
        Standing.SLIP: for_a_slip,
        Standing.ONE_THING: partial * max(by_work, FOR_ONE_THING),
        Standing.PARTLY_RIGHT: partial * by_work,
        Standing.NO_WORK: 0.0,
    }
    return Credit(standing, shares[standing], work, diagnoses)


def in_marks(credit: Credit, marks: float) -> float:
    """Rounded down to hundredths, so that a wrong answer never gets more than its share."""
    return marks if credit.share == 1 else math.floor(round(100 * marks * credit.share, 6)) / 100


def is_telling(case: Case) -> bool:
    """No guess is right on it, nor likely to be."""
    return case.size >= FEWEST_TELLING and not any(guess.verdict for guess in _guesses(case))


@lru_cache(maxsize=10_000)
def _guesses(case: Case) -> list[Judged]:
    operation = case.operation
    judged = (operation.judge(plain(guess), case.arguments, {}) for guess in operation.marking.guesses(case))
    return [guess for guess in judged if guess.verdict.is_readable]


def _work_done(run: QuestionRun) -> float:
    """The larger inputs count only if it hung, as whether they are answered also depends on its speed."""
    trials = [trial for trial in run.trials if trial.case.size <= run.largest_small or run.was_stopped]
    merit = run.operation.marking.merit
    merits = {trial.case: 0.0 if trial.crashed else merit(trial) for trial in trials}
    merits |= dict.fromkeys(run.unanswered, 0.0)
    telling = [value for case, value in merits.items() if is_telling(case)] or [*merits.values()]
    work = sum(telling) / max(len(telling), 1)
    is_wrong_as_a_whole = any(trial.stands_for_series for each in run.failures for trial in each.failed)
    return min(work, MOST) if is_wrong_as_a_whole else work


def _diagnoses(run: QuestionRun) -> dict[str | None, Diagnosis | None]:
    """The number of questions is bounded, and no clock ends them, as the mark depends on their outcome."""
    failed = [trial for finding in run.failures for trial in finding.failed]
    found: dict[str | None, Diagnosis | None] = dict.fromkeys(trial.case.method for trial in failed)
    for method in found if not run.was_stopped else ():
        run.program.turn_to(run.question.name, math.inf)
        diagnosis = diagnose(run, method, patience=math.inf)
        only_varies = diagnosis and diagnosis.kind == "unrepeatable" and not depends_on_history(run)
        is_no_mistake = only_varies and all(map(is_left_to_chance, failed))
        found[method] = None if is_no_mistake else diagnosis
    return found


def _standing(run: QuestionRun, diagnoses: list[Diagnosis | None], work: float) -> Standing:
    if _is_idle(run):
        return Standing.NO_WORK
    proven = {_proven(run, diagnosis, work) for diagnosis in diagnoses}
    if proven == {Standing.SLIP}:
        return Standing.SLIP
    if proven and proven <= {Standing.SLIP, Standing.ONE_THING}:
        return Standing.ONE_THING
    is_all_idle = proven == {Standing.NO_WORK} and len(diagnoses) >= len(run.question.method)
    return Standing.NO_WORK if is_all_idle or work <= LUCK else Standing.PARTLY_RIGHT


def _is_idle(run: QuestionRun) -> bool:
    """Most of its answers show no work, though some known mistake might give them too."""
    read = [trial for trial in run.trials if trial.verdict.is_readable and is_telling(trial.case)]
    return run.operation.marking.does_no_work(read) or sum(map(_is_a_guess, read)) > NEARLY_ALL * len(read)


def _is_a_guess(trial: Trial) -> bool:
    return any(are_alike(trial.answer, guess.answer) for guess in _guesses(trial.case))


def _proven(run: QuestionRun, diagnosis: Diagnosis | None, work: float) -> Standing | None:
    match diagnosis:
        case Diagnosis(kind="presentation", decimals=int(decimals)) if decimals < FEWEST_DECIMALS:
            return Standing.ONE_THING
        case Diagnosis(kind="presentation"):
            return Standing.SLIP
        case Diagnosis(kind="definition"):
            return Standing.ONE_THING
        case Diagnosis(kind="condition") if work > LUCK:  # or else it is right only where that is easy
            return Standing.ONE_THING
        case Diagnosis(kind="unrepeatable") if depends_on_history(run):  # it is right on a first call
            return Standing.ONE_THING
        case Diagnosis(kind="no-work"):
            return Standing.NO_WORK
    return None
