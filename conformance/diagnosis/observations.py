"""What was seen, when no cause is proven."""

import re

from ...spec.core.wording import Sentence
from ..operations.core.mistakes import Diagnosis, Symptom
from ..run.findings import plainest
from ..run.trial import Trial
from .evidence import ENOUGH, Evidence


def no_answer(evidence: Evidence) -> Diagnosis | None:
    """Every call ends in the same way, with nothing to judge."""
    replies = [trial.reply for trial in evidence.trials]
    if not evidence.failed:
        return None
    if all(reply.kind == "answer" and reply.answer is None for reply in replies):
        return Diagnosis(Sentence("it returns nothing: a `return` is missing"), "no-work")
    # The numbers in a message may follow the input.
    messages = {re.sub(r"(?<!line )\b\d+", "", reply.message) for reply in replies}
    if len(messages) > 1 or any(reply.kind == "answer" for reply in replies):
        return None
    if re.match(rf"(Value|Key)Error.*\b{evidence.method}\b", replies[0].message):
        said = Sentence("it refuses this method: to leave one out, raise NotImplementedError")
    else:
        said = Sentence("it fails on every input: {error}", error=replies[0].message)
    return Diagnosis(said, "no-work")


def symptom(evidence: Evidence) -> Diagnosis | None:
    """One that every wrong answer shows, on the inputs aimed against it too."""

    def shows(each: Symptom, trials: list[Trial]) -> bool:
        wrong = [trial for trial in trials if trial.verdict.failed and not trial.only_loses_digits]
        return all(not trial.crashed and each.fits(evidence.seen(trial)) for trial in wrong)

    if len(evidence.wrong) < ENOUGH:
        return None
    for each in evidence.operation.mistakes:
        if isinstance(each, Symptom) and shows(each, evidence.wrong):
            cases = [trial.case for trial in [*evidence.fresh, *evidence.sample(evidence.wrong, 20)]]
            if each.aimed is None or shows(each, evidence.attempts(map(each.aimed, cases))):
                return Diagnosis(each.sentence, each.kind)
    return None


def observation(evidence: Evidence) -> Diagnosis | None:
    """The earliest departure from the definition. The fresh inputs come first, as no seed changes them."""
    failed = evidence.wrong or evidence.failed
    if not failed:
        return None
    shown = [trial for trial in failed if trial in evidence.fresh] or [plainest(failed)]
    first = min(shown, key=lambda trial: _step(trial) or float("inf"))
    assert first.verdict.clause
    if first.crashed:
        said = Sentence("no cause is proven: on some inputs, {error}", error=first.reply.message)
    elif step := _step(first):
        said = Sentence(
            "no cause is proven: it departs from the definition as early as step {step}, against {clause}",
            step=step,
            clause=Sentence(first.verdict.clause.id),
        )
    else:
        said = Sentence(
            "no cause is proven: on some inputs, it breaks {clause}", clause=Sentence(first.verdict.clause.id)
        )
    return Diagnosis(said, "unexplained")


def _step(trial: Trial) -> int | None:
    return trial.verdict.witness.step if trial.verdict.witness else None
