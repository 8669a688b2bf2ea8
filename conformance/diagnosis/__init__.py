"""Naming the mistake behind a failure, from the engine's behaviour alone.

Each sentence is a prediction. It is said only if it holds on the run's own cases, and on fresh inputs that
are the same under every seed.
"""

import contextlib
from collections.abc import Callable, Iterable
from dataclasses import replace

import numpy as np

from ...spec.core.conventions import Conventions
from ...spec.core.wording import Sentence
from ..cases import Case
from ..cases.case import Arguments
from ..operations import Operation
from ..operations.core.mistakes import Diagnosis, Experiment, Seen
from ..run.examination import Examination
from ..run.history import depends_on_history, is_left_to_chance
from .causes import condition_of_failure
from .evidence import Evidence
from .ignored import ignored_argument
from .observations import no_answer, observation, symptom
from .patterns import is_explained_by, patterns, proven_pattern

__all__ = ["Diagnosis", "definitions_satisfied", "diagnose"]

Search = Callable[[Evidence], Diagnosis | None]


def diagnose(examination: Examination, method: str | None, patience: float = 4.0) -> Diagnosis | None:
    """None only if no single answer of this method is wrong, and no experiment finds more.

    The number of questions is bounded. They also stop once the engine has spent `patience` seconds on them.
    """
    with np.errstate(all="ignore"):
        evidence = Evidence(examination, method, patience)
        if not evidence.repeats:
            return _unrepeatable(evidence)
        searches = no_answer, proven_pattern, _experiment, ignored_argument, condition_of_failure, symptom
        return _first_found(evidence, searches) or observation(evidence)


def definitions_satisfied(
    operation: Operation, answer: object, arguments: Arguments, conventions: Conventions | None = None
) -> list[Sentence]:
    """The mistakes that would each give this wrong answer. With no engine to ask, none of them is proven."""
    read, verdict = operation.judge(answer, arguments, conventions or {})
    first_label = verdict.conventions.get("first_label", [0])[0]
    seen = Seen(Case("", operation, arguments), answer, read, verdict, conventions or {}, first_label)
    with np.errstate(all="ignore"):
        found = [each.sentence for each in patterns(seen.case, []) if is_explained_by(each, seen)]
    return list({str(sentence): sentence for sentence in found}.values())


def _first_found(evidence: Evidence, searches: Iterable[Search]) -> Diagnosis | None:
    with contextlib.suppress(TimeoutError):
        return next(filter(None, (search(evidence) for search in searches)), None)
    return None


def _experiment(evidence: Evidence) -> Diagnosis | None:
    return _first_found(
        evidence, (each.run for each in evidence.operation.mistakes if isinstance(each, Experiment))
    )


def _unrepeatable(evidence: Evidence) -> Diagnosis:
    """A pattern is read in each answer by itself. A condition compares two, and so proves nothing here."""
    if depends_on_history(evidence.examination):
        said = Sentence("it is right on a first call, but keeps something from one call to the next")
        return Diagnosis(said, "unrepeatable", repeats=False)
    said = Sentence("it gives different answers to the same input")
    if (found := _first_found(evidence, (proven_pattern, _experiment, symptom))) is None:
        return Diagnosis(said, "unrepeatable", repeats=False)
    if all(is_left_to_chance(trial) for trial in evidence.failed):  # where varying is no mistake
        return replace(found, repeats=False)
    return replace(
        found, sentence=Sentence("{one}; also, {other}", one=found.sentence, other=said), repeats=False
    )
