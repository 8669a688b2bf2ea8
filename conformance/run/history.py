"""Failures that depend on chance, or on what the engine was asked before, and not on the input alone."""

from typing import Literal
from weakref import WeakKeyDictionary

from ...spec import Clause
from ..operations.core.mistakes import are_alike
from .examination import Examination
from .findings import plainest
from .trial import Trial

Habit = Literal["repeats", "remembers", "varies"]
REPEATED = 12  # failures that are asked again
_HABITS: WeakKeyDictionary[Examination, Habit] = WeakKeyDictionary()  # as a fresh process is slow to start


def repeats_itself(examination: Examination) -> bool:
    """The inputs on which it failed get the same answers again, in a fresh process and in another order."""
    return _habit(examination) == "repeats"


def depends_on_history(examination: Examination) -> bool:
    """Its failures go away when they are a fresh process's first call, and chance plays no part."""
    return _habit(examination) == "remembers"


def is_left_to_chance(trial: Trial) -> bool:
    """The engine has to draw at random for this case."""
    return "seed" in trial.case.arguments


def shortest_story(examination: Examination, trial: Trial, clause: Clause) -> list[Trial] | None:
    """The calls that make a fresh process break this clause: the trial's own, after one other at most.

    None if neither will do, as when it takes a longer history, or chance.
    """
    earlier = examination.trials[: examination.trials.index(trial)] if trial in examination.trials else []
    alike = [other for other in earlier if other.case.size == trial.case.size]
    candidates = [[], [trial], *(others for others in (earlier[-1:], alike[:1], earlier[:1]) if others)]
    for before in candidates:
        if (last := _afresh(examination, [*before, trial])[-1]) and last.breaks(clause):
            return [*before, last]
    return None


def _habit(examination: Examination) -> Habit:
    if examination not in _HABITS:
        _HABITS[examination] = _observed(examination)
    return _HABITS[examination]


def _observed(examination: Examination) -> Habit:
    failed = [t for t in examination.trials if t.verdict.failed and t.reply.kind in ("answer", "raised")]
    if not failed:
        return "repeats"
    small = [trial for trial in failed if trial.case.size <= examination.largest_small]
    asked = [plainest(failed), *small[:: -max(1, len(small) // REPEATED)][:REPEATED]]
    again = _afresh(examination, asked)
    if all(map(_is_same, asked, again)):
        return "repeats"
    # One that draws its starts from a generator of its own keeps that too, but its failures are chance.
    if all(map(is_left_to_chance, asked)) or not all(map(_is_same, again, _afresh(examination, asked))):
        return "varies"
    firsts = (_afresh(examination, [trial])[0] for trial in asked[:3])
    return "remembers" if all(first and not first.verdict.failed for first in firsts) else "varies"


def _is_same(one: Trial | None, other: Trial | None) -> bool:
    """A call that got no verdict, or ran out of time, shows no difference."""
    if one is None or other is None or "timeout" in (one.reply.kind, other.reply.kind):
        return True
    if one.reply.kind != other.reply.kind or one.verdict.is_readable != other.verdict.is_readable:
        return False
    return not one.verdict.is_readable or are_alike(one.answer, other.answer)


def _afresh(examination: Examination, trials: list[Trial]) -> list[Trial | None]:
    """What a fresh process answers when it is asked these, in order."""
    examination.connection.close()
    return [examination.attempt(trial.case) for trial in trials]
