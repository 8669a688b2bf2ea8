"""An early stop may be on purpose. Then the engine lacks only a declaration."""

from dataclasses import replace
from typing import TYPE_CHECKING

from ....spec.core.conventions import Conventions
from ....spec.stopping import MAX_ITERATIONS, RELATIVE_THRESHOLD, THRESHOLD
from ...run.trial import judge
from ..core.mistakes import Diagnosis
from .stopping import TOO_SOON, early_stop

if TYPE_CHECKING:
    from ...diagnosis.evidence import Evidence

THRESHOLDS = (
    *({RELATIVE_THRESHOLD.name: 10.0**-digits} for digits in (4, 3, 2)),
    *({THRESHOLD.name: 10.0**-digits} for digits in (12, 10, 8, 6, 5, 4, 3, 2)),
)


def declarable_stop(evidence: "Evidence") -> Diagnosis | None:
    """An early stop, with the first declaration under which none of the wrong answers fails."""
    found = early_stop(evidence)
    if found and found.iterations == 1:  # nobody means that
        return found
    caps = [{MAX_ITERATIONS.name: found.iterations}] if found and found.iterations else []
    fitting = next((each for each in (*caps, *THRESHOLDS) if _excuses_all(each, evidence)), None)
    if fitting is None:
        return found
    if found:
        return replace(found, declaration=fitting)
    # A constant threshold excuses any mistake on a tiny cloud, so only a relative one shows an early stop.
    return Diagnosis(TOO_SOON, declaration=fitting) if RELATIVE_THRESHOLD.name in fitting else None


def _excuses_all(declaration: Conventions, evidence: "Evidence") -> bool:
    for trial in evidence.wrong:
        conventions = {**evidence.examination.conventions(trial.case), **declaration}
        if judge(trial.case, trial.call, trial.reply, conventions).verdict.failed:
            return False
    return bool(evidence.wrong)
