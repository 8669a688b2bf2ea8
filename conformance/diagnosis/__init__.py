"""Naming the mistake behind a failure, from the engine's behaviour alone. Silence is better than a guess."""

from itertools import chain

import numpy as np

from ...spec.wording import Sentence
from ..examination import Examination
from ..history import depends_on_history, fails_afresh
from . import agglomerations, formulas, iterations, misreadings, repairs
from .causes import cause, row_order
from .evidence import Evidence
from .symptoms import symptom

__all__ = ["diagnose"]

RIVALS = (misreadings, agglomerations, formulas, iterations)


def diagnose(examination: Examination, method: str | None) -> Sentence | None:
    """A definition that all the answers satisfy, the property of the input that decides, or a symptom."""
    evidence = Evidence(examination, method)
    if not evidence.failed:
        return iterations.lost_classes(evidence)
    if all(trial.crashed for trial in evidence.trials):
        messages = {trial.reply.message for trial in evidence.trials}
        return (
            Sentence("it fails on every input: {error}", error=min(messages)) if len(messages) == 1 else None
        )
    if depends_on_history(examination):
        return _history(evidence)
    with np.errstate(all="ignore"):
        rivals = chain.from_iterable(module.rivals(evidence) for module in RIVALS)
        satisfied = (mistake for mistake, test in rivals if evidence.all_satisfy(test))
        return (
            repairs.slip(evidence)
            or next(satisfied, None)
            or iterations.rare_stops(evidence)
            or cause(evidence)
            or symptom(evidence)
            or row_order(evidence)
        )


def _history(evidence: Evidence) -> Sentence | None:
    examination = evidence.examination
    if any(fails_afresh(examination, trial) for trial in evidence.sample(evidence.failed, 3)):
        return None
    if any(trial.case.arguments.get("seed") is not None for trial in evidence.failed[:1]):
        return None  # its own random draws may be all that changed
    return Sentence("it is only right on the first call: it keeps something from one call to the next")
