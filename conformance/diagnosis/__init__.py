"""Naming the mistake behind a failure, from the engine's behaviour alone. Silence is better than a guess."""

import contextlib
import re
from itertools import chain

import numpy as np

from ...spec.core.wording import Sentence
from ..run.examination import Examination
from ..run.history import depends_on_history, fails_afresh
from . import agglomerations, formulas, iterations, misreadings, repairs
from .causes import cause, row_order
from .evidence import Evidence
from .symptoms import symptom

__all__ = ["diagnose"]

RIVALS = (misreadings, agglomerations, formulas, iterations)


def diagnose(examination: Examination, method: str | None) -> Sentence | None:
    evidence = Evidence(examination, method)
    if not evidence.failed:
        return iterations.lost_classes(evidence)
    if all(trial.crashed for trial in evidence.trials):
        return _same_crash(evidence)
    if depends_on_history(examination):
        return _history(evidence)
    with np.errstate(all="ignore"), contextlib.suppress(TimeoutError):
        # From the most that can be said, to the least.
        searches = repairs.slip, _rival, iterations.rare_stops, cause, symptom, row_order
        return next(filter(None, (search(evidence) for search in searches)), None)
    return None


def _rival(evidence: Evidence) -> Sentence | None:
    """Another definition that all the answers satisfy."""
    rivals = chain.from_iterable(module.rivals(evidence) for module in RIVALS)
    return next((mistake for mistake, test in rivals if evidence.all_satisfy(test)), None)


def _same_crash(evidence: Evidence) -> Sentence | None:
    """The numbers in a message may follow the input."""
    messages = [trial.reply.message for trial in evidence.trials]
    if len({re.sub(r"(?<!line )\b\d+", "", message) for message in messages}) > 1:
        return None
    if re.match(rf"(Value|Key)Error.*\b{evidence.method}\b.* \(", messages[0]):
        return Sentence("it refuses this method: to leave one out, raise NotImplementedError")
    return Sentence("it fails on every input: {error}", error=messages[0])


def _history(evidence: Evidence) -> Sentence | None:
    examination = evidence.examination
    if any(fails_afresh(examination, trial) for trial in evidence.sample(evidence.failed, 3)):
        return None
    if any(trial.case.arguments.get("seed") is not None for trial in evidence.failed[:1]):
        return None  # its own random draws may be all that changed
    return Sentence("it is only right on the first call: it keeps something from one call to the next")
