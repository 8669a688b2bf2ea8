"""Failures that depend on what the engine was asked before, and not on the input alone."""

from weakref import WeakKeyDictionary

from ...spec import Clause
from .examination import Examination
from .findings import plainest
from .trial import Trial

_KNOWN: WeakKeyDictionary[Examination, bool] = WeakKeyDictionary()  # as a fresh process is slow to start


def depends_on_history(examination: Examination) -> bool:
    """The plainest failure goes away when it is a fresh process's first call."""
    if examination not in _KNOWN:
        failed = [t for t in examination.trials if t.verdict.failed and t.reply.kind in ("answer", "raised")]
        _KNOWN[examination] = bool(failed) and not fails_afresh(examination, plainest(failed))
    return _KNOWN[examination]


def shortest_story(examination: Examination, trial: Trial, clause: Clause) -> list[Trial] | None:
    """The calls that make a fresh process break this clause: the trial's own, after one other at most.

    None if neither will do, as when it takes a longer history, or chance.
    """
    earlier = examination.trials[: examination.trials.index(trial)] if trial in examination.trials else []
    alike = [other for other in earlier if other.case.size == trial.case.size]
    candidates = [[], [trial], *(others for others in (earlier[-1:], alike[:1], earlier[:1]) if others)]
    for before in candidates:
        if (last := _afresh(examination, [*before, trial])) and last.breaks(clause):
            return [*before, last]
    return None


def fails_afresh(examination: Examination, trial: Trial) -> bool:
    return (again := _afresh(examination, [trial])) is not None and again.verdict.failed


def _afresh(examination: Examination, trials: list[Trial]) -> Trial | None:
    """The last of these, when a fresh process is asked them in order."""
    examination.connection.close()
    return [examination.attempt(trial.case) for trial in trials][-1]
