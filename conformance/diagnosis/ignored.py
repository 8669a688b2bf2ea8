"""An argument that changes nothing in the answer."""

from collections.abc import Iterator

import numpy as np

from ...spec.core.wording import Sentence
from ..cases import Case
from ..cases.argument import Argument, Subject
from ..cases.arguments import Members
from ..operations.core.mistakes import Diagnosis, are_alike
from ..run.trial import Trial
from .evidence import Evidence
from .fresh import ordinary_cases

LEAST_PAIRS = 8  # in which it fails
MOSTLY = 0.8  # of the answers, as a value that was asked may only be near the one that it uses


def ignored_argument(evidence: Evidence) -> Diagnosis | None:
    if not evidence.operation.cases.rounds:
        return None
    others = list(ordinary_cases(evidence.operation, evidence.method, "other"))
    for argument in evidence.operation.arguments:
        # Few other lists of members suit one input, and they differ too little to show anything.
        can_vary = argument.changes_the_answer and not isinstance(argument, Members)
        if can_vary and _is_ignored(argument, _pairs(evidence, argument, others)):
            if isinstance(argument, Subject):
                said = Sentence("it does not look at `{name}` before it decides", name=argument.name)
                return Diagnosis(said, "no-work")
            kind = "definition" if _does_the_rest(evidence, argument.name) else "observation"
            return Diagnosis(Sentence("it ignores `{name}`", name=argument.name), kind)
    return None


def _does_the_rest(evidence: Evidence, name: str) -> bool:
    """Its answers are right for one fixed value. An array suits a single input, so it cannot be tried."""
    answers = [evidence.seen(trial) for trial in evidence.fresh if name in trial.call.arguments]
    if any(np.ndim(seen.case.arguments[name]) for seen in answers):
        return True
    for value in {seen.case.arguments[name] for seen in answers if seen.verdict}:
        fixed = {name: value}
        right = [bool(seen.judged(**fixed)) for seen in answers if seen.case.having(**fixed).is_valid]
        if np.mean(right) >= MOSTLY:
            return True
    return False


def _pairs(evidence: Evidence, argument: Argument, others: list[Case]) -> Iterator[tuple[Trial, Trial]]:
    """Trials that differ in this argument alone."""
    name = argument.name
    for trial in evidence.fresh:
        if name not in trial.call.arguments or not trial.verdict.is_readable:
            continue
        case = Case(trial.case.id, evidence.operation, trial.call.arguments)
        posed = (evidence.examination.pose(other) for other in others if _have_one_shape(other, trial.case))
        values = [call.arguments[name] for call in posed if call and name in call.arguments]
        own = case.arguments[name]
        unlike = [value for value in values if np.shape(value) == np.shape(own) and np.any(value != own)]
        if unlike and (again := evidence.attempt(case.having(**{name: unlike[0]}))):
            yield trial, again


def _have_one_shape(one: Case, other: Case) -> bool:
    columns = [np.shape(case.arguments.get("points", ()))[1:] for case in (one, other)]
    return one.size == other.size and columns[0] == columns[1]


def _is_ignored(argument: Argument, pairs: Iterator[tuple[Trial, Trial]]) -> bool:
    """An option may rightly change nothing, so it must make one answer right and the other wrong."""
    is_data, failures = isinstance(argument, Subject), []
    for one, other in pairs:
        if not other.verdict.is_readable or not _same_result(one, other, only_choices=is_data):
            return False
        failures.append(one.verdict.failed + other.verdict.failed)
    count = sum(map(bool, failures))
    return count >= LEAST_PAIRS if is_data else count >= LEAST_PAIRS // 2 and 1 in failures


def _same_result(one: Trial, other: Trial, only_choices: bool) -> bool:
    """A program that never compares may still report the distances that it meets."""
    choices = one.case.operation.answer.choices
    if only_choices and choices(one.answer) is not None:
        return choices(one.answer) == choices(other.answer)
    return are_alike(one.answer, other.answer)
