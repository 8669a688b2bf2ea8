"""Whether a function hands its job to a ready-made one, or only calls it to draw or compare.

The ready-made function is made to answer another input. Work of the student's own is unmoved by that.
"""

import re

from ...protocol.connection import Reply, Request
from ...run.trial import Trial
from ..languages.python.ready_made import NUDGE
from ..sandbox.program import Answer
from .question_run import QuestionRun

PROBES = 6
REAL = re.compile(r"\d+\.\d+(?:e[-+]\d+)?")


def ready_made_calls(run: QuestionRun) -> list[str]:
    return sorted({name for trial in _suspects(run) for name in _called(trial.reply)})


def is_delegated(run: QuestionRun) -> bool | None:
    """None if the function raises once misled, as one may that compares, or that hides its source."""
    suspects = _suspects(run)
    telling = [trial for trial in suspects if run.operation.marking.is_telling(trial.case)] or suspects
    if not telling:
        return False
    run.renew()
    run.program.close()  # a fresh process has cached nothing
    moved = [_is_moved(run, trial) for trial in telling[:: -max(1, len(telling) // PROBES)][:PROBES]]
    return (
        True
        if 3 * moved.count(True) >= len(moved)
        else None
        if any(each is not False for each in moved)
        else False
    )


def _suspects(run: QuestionRun) -> list[Trial]:
    return [trial for trial in (*run.trials, *run.forgiven) if _called(trial.reply)]


def _called(reply: Reply) -> tuple[str, ...]:
    return reply.ready_made if isinstance(reply, Answer) else ()


def _is_moved(run: QuestionRun, trial: Trial) -> bool | None:
    decoy = run.signature.pose(run.operation.marking.decoy(trial.case))
    assert decoy
    own = trial.call.request
    requests = [_probing(decoy.request, "record"), _probing(own, "replay"), _probing(own, "nudge")]
    replies = list(run.program.ask(requests, run.time_limit))
    if len(replies) < len(requests):
        return None
    _, misled, nudged = replies
    if _follows_the_nudge(trial.reply, nudged):
        return True
    if misled.kind != "answer":
        return None
    if trial.verdict.failed:
        return repr(misled.answer) != repr(trial.reply.answer)
    return run.judge(trial.case, trial.call, misled, run.conventions(trial.case)).verdict.failed


def _follows_the_nudge(first: Reply, nudged: Reply) -> bool:
    """This sees through a function that notices when it is misled."""
    before, after = ([float(x) for x in REAL.findall(repr(reply.answer))] for reply in (first, nudged))
    shifts = [abs(y / x - 1) / NUDGE for x, y in zip(before, after, strict=False) if x]
    return 0.5 < max(shifts, default=0) < 4


def _probing(request: Request, probe: str) -> Request:
    return request._replace(arguments=request.arguments | {"probe": probe})
