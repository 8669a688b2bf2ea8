"""Failures that depend on what the engine was asked before, and not on the input alone."""

from weakref import WeakKeyDictionary

from .examination import Examination
from .findings import plainest
from .trial import Trial

_KNOWN: WeakKeyDictionary[Examination, bool] = WeakKeyDictionary()  # as a fresh process is slow to start


def depends_on_history(examination: Examination) -> bool:
    """The plainest failure goes away when it is a fresh process's first call."""
    if examination not in _KNOWN:
        failed = [t for t in examination.trials if t.verdict.failed and t.reply.kind in ("answer", "raised")]
        _KNOWN[examination] = bool(failed) and not fails_afresh(examination, [plainest(failed)])
    return _KNOWN[examination]


def earlier_calls(examination: Examination, trial: Trial) -> list[Trial] | None:
    """What a fresh process must be asked first for this trial to fail: nothing, or one call.

    None if neither will do, as when it takes a longer history, or chance.
    """
    earlier = examination.trials[: examination.trials.index(trial)] if trial in examination.trials else []
    alike = [other for other in earlier if other.case.size == trial.case.size]
    candidates = [[], [trial], *(others for others in (earlier[-1:], alike[:1], earlier[:1]) if others)]
    return next((before for before in candidates if fails_afresh(examination, [*before, trial])), None)


def fails_afresh(examination: Examination, trials: list[Trial]) -> bool:
    """Whether the last of these fails, when a fresh process is asked them in order."""
    examination.connection.close()
    *_, last = (examination.attempt(trial.case) for trial in trials)
    return last is not None and last.verdict.failed
