"""Whether a function hands its job to a ready-made one, or only calls it to draw or compare.

Fresh processes are asked the same questions in the same order. In one of them, the ready-made function is
made to answer another input. Nothing else differs, so an answer that changes came from that function.
"""

from typing import Literal

import numpy as np

from ...protocol.connection import Reply, Request
from ...run.trial import Trial
from ..languages.python.ready_made import NUDGE
from ..sandbox.program import Answer
from .credit import is_telling
from .question_run import QuestionRun

PROBES = 6

Probe = Literal["record", "replay", "nudge"]


def ready_made_calls(run: QuestionRun) -> list[str]:
    return sorted({name for trial in _suspects(run) for name in _called(trial.reply)})


def is_delegated(run: QuestionRun) -> bool | None:
    """True only on proof. None if it cannot be told, as when the function raises once it is misled."""
    suspects = _suspects(run)
    suspects = [trial for trial in suspects if is_telling(trial.case)] or suspects
    suspects = suspects[:: max(1, len(suspects) // PROBES)][:PROBES]
    if not suspects:
        return False
    usual, misled, nudged = (_afresh(run, suspects, probe) for probe in ("record", "replay", "nudge"))
    moved = [_is_moved(*trials) for trials in zip(usual, misled, nudged, strict=False)]
    if len(moved) == len(suspects) and all(each is False for each in moved):
        return False
    if 3 * moved.count(True) < len(suspects):
        return None
    again = _afresh(run, suspects, "record")
    is_repeatable = len(again) == len(usual) and all(map(_is_same, usual, again))
    return is_repeatable or None


def _suspects(run: QuestionRun) -> list[Trial]:
    return [trial for trial in (*run.trials, *run.excused) if _called(trial.reply)]


def _called(reply: Reply) -> tuple[str, ...]:
    return reply.ready_made if isinstance(reply, Answer) else ()


def _afresh(run: QuestionRun, trials: list[Trial], probe: Probe) -> list[Trial]:
    """Each input comes after a decoy, whose calls to ready-made functions are recorded."""
    requests = []
    for trial in trials:
        decoy = run.signature.pose(run.operation.marking.decoy(trial.case))
        assert decoy
        requests += [_probing(decoy.request, "record"), _probing(trial.call.request, probe)]
    run.renew()
    run.program.close()
    replies = list(run.program.ask(requests, run.time_limit))[1::2]
    run.program.close()  # so that no later call meets what a probe left behind
    return [
        run.judge(trial.case, trial.call, reply, run.conventions(trial.case))
        for trial, reply in zip(trials, replies, strict=False)
    ]


def _probing(request: Request, probe: Probe) -> Request:
    return request._replace(arguments=request.arguments | {"probe": probe})


def _is_moved(usual: Trial, misled: Trial, nudged: Trial) -> bool | None:
    if _follows_the_nudge(usual, nudged):
        return True
    if usual.crashed or misled.crashed:
        return False if usual.crashed and misled.crashed else None
    if usual.verdict.failed:
        return not _is_same(misled, usual)
    return misled.verdict.failed


def _follows_the_nudge(usual: Trial, nudged: Trial) -> bool:
    """This sees through a function that notices when it is misled."""
    if not (usual.verdict.is_readable and nudged.verdict.is_readable):
        return False
    before, after = (trial.case.operation.answer.reals(trial.answer) for trial in (usual, nudged))
    if before.shape != after.shape or not before.any():
        return False
    return 0.5 < np.abs(after - before).max() / np.abs(before).max() / NUDGE < 4


def _is_same(one: Trial, other: Trial) -> bool:
    """NaN is not equal to itself, but is written the same."""
    return repr(one.reply.answer) == repr(other.reply.answer)
