"""Finding a pattern that every ordinary answer has."""

from collections import defaultdict
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import replace
from functools import lru_cache
from itertools import islice

from ...spec.core.wording import Sentence
from ..cases import Case
from ..operations.core.mistakes import Diagnosis, Formula, Misreading, Pattern, Seen, Slip, Symptom
from .evidence import ENOUGH, Evidence
from .misreadings import misreadings
from .slips import other_convention, rounding, slips

Form = frozenset[tuple[str, str | None]]  # the arguments given, with the values of those that are names


def patterns(case: Case, answers: list[Seen]) -> Iterator[Pattern]:
    """Repairs first, as they say the most. Then the operation's own, then those that any may have."""
    own = [each for each in case.operation.mistakes if isinstance(each, Pattern)]
    yield from (each for each in own if isinstance(each, Slip))
    yield from slips(case.operation, answers)
    yield from (each for each in own if not isinstance(each, Slip | Symptom))
    yield from misreadings(case)


def proven_pattern(evidence: Evidence) -> Diagnosis | None:
    answers = [evidence.seen(trial) for trial in evidence.ordinary]
    if not answers or not answers[0].verdict.failed:
        return None
    rounded = rounding(evidence)
    if rounded and rounded.kind == "presentation":
        return rounded
    found = (_proof(pattern, answers, evidence) for pattern in patterns(answers[0].case, answers))
    return other_convention(answers) or next(filter(None, found), rounded)


def is_explained_by(pattern: Pattern, seen: Seen) -> bool:
    """The answer has the pattern and is wrong, by more than its last digits or its conventions.

    Nor does a pattern explain anything, if a right answer has it as well.
    """
    if all(clause.is_precision for clause in seen.broken) or not pattern.fits(seen) or seen.judged():
        return False
    if isinstance(pattern, Formula | Misreading | Slip):  # each of these says what the whole answer is
        return True
    right = _put_right(seen)
    return right is None or not pattern.fits(right)


@lru_cache(maxsize=100)
def _put_right(seen: Seen) -> Seen | None:
    operation, arguments = seen.case.operation, seen.case.arguments
    if operation.reference is None:
        return None
    raw = operation.reference(**deepcopy(arguments))
    return Seen(seen.case, raw, *operation.judge(raw, arguments, {}))


def _proof(pattern: Pattern, answers: list[Seen], evidence: Evidence) -> Diagnosis | None:
    """It must hold in each form of input that fails. Where it does not hold in the others, that is said."""
    failing = {_form(seen) for seen in answers if seen.verdict.failed}
    affected = [seen for seen in answers if _form(seen) in failing]
    if any(pattern.fits(seen) is False for seen in affected):
        return None
    explained = (seen for seen in affected if is_explained_by(pattern, seen))
    if len(list(islice(explained, ENOUGH))) < ENOUGH:
        return None
    spared = {_form(seen) for seen in answers if _form(seen) not in failing and pattern.fits(seen) is False}
    if (sentence := _limited(pattern.sentence, failing, spared)) is None:
        return None
    diagnosis = Diagnosis(sentence, pattern.kind)
    if pattern.kind == "presentation" and not _repairs_all(pattern, evidence):
        return replace(diagnosis, kind="definition")
    return diagnosis


def _repairs_all(pattern: Pattern, evidence: Evidence) -> bool:
    small = [trial for trial in evidence.wrong if not (trial.case.is_offset or trial.case.size > 40)]
    return all(pattern.fits(evidence.seen(trial)) is not False for trial in small)


def _form(seen: Seen) -> Form:
    given = seen.case.arguments.items()
    return frozenset((name, value if isinstance(value, str) else None) for name, value in given)


def _limited(mistake: Sentence, failing: set[Form], spared: set[Form]) -> Sentence | None:
    """The mistake, with the one argument that tells where it is made. None if there is no such argument."""
    if not spared:
        return mistake
    for name, value in sorted(frozenset.intersection(*failing) - frozenset.union(*spared), key=str):
        if value is None:
            return Sentence("when it is given `{name}`, {mistake}", name=name, mistake=mistake)
        return Sentence("when `{name}` is {value}, {mistake}", name=name, value=value, mistake=mistake)
    names: dict[bool, list[set[str]]] = defaultdict(list)
    for form in failing | spared:
        names[form in failing].append({name for name, _ in form})
    for name in sorted(set.intersection(*names[False]) - set.union(*names[True])):
        return Sentence("unless a case sets `{name}`, {mistake}", name=name, mistake=mistake)
    return None
