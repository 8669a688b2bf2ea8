"""Where the mistake must be, when no rival definition and no property of the input names it."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ...spec import kmeans
from ...spec.core.wording import Sentence
from ...spec.linkage import CLOSEST_PAIR, HEIGHT
from ...spec.paths import least_largest_steps, least_sums
from ..run.trial import Trial
from .evidence import ENOUGH, Evidence, Test, only_breaks, space_of

NEARLY = 0.02  # of the right value


def symptom(evidence: Evidence) -> Sentence | None:
    """One that shows on small ordinary inputs, and is true of every failure but those that lose digits."""
    failed = [trial for trial in evidence.failed if not trial.only_loses_digits]
    everyday = [trial for trial in evidence.everyday if trial in failed]
    if len(everyday) < ENOUGH or any(trial.crashed for trial in failed):
        return None
    if all(map(_is_nearly_right, everyday)):
        return Sentence(
            "it is off by 2% at most, as when a small constant is added, or a comparison is loose"
        )
    if min(trial.case.size for trial in everyday) > 6:
        return None
    return next((words for words, shows in _symptoms(evidence.operation) if all(map(shows, failed))), None)


def _symptoms(operation: str) -> Iterator[tuple[Sentence, Test]]:
    match operation:
        case "linkage":
            yield Sentence("it merges the right pairs: only its heights are wrong"), _only_heights
            yield Sentence("it loses track of the classes' numbers once it has merged some"), _loses_track
            yield (
                Sentence("its first merge is always right: look at what it updates after a merge"),
                _after_first_merge,
            )
        case "class_dissimilarity":
            words = Sentence("it is right between two single objects, and goes wrong once a class has more")
            yield words, lambda trial: len(trial.case.arguments["a"]) + len(trial.case.arguments["b"]) > 2
        case "kmeans":
            words = Sentence("its classes are right, and only the inertia that it reports is wrong")
            yield words, lambda trial: only_breaks(trial, kmeans.INERTIA)
        case "shortest_paths" | "subdominant":
            yield Sentence("it finds some paths, but does not try them all"), _misses_paths
        case "strong_forms":
            yield Sentence("it never splits a form, but takes some lists of labels for others"), _joins_forms


def _facts(trial: Trial) -> dict[str, Any]:
    return trial.verdict.witness.facts if trial.verdict.witness else {}


def _after_first_merge(trial: Trial) -> bool:
    steps = [part.witness.facts.get("step") for part in trial.verdict.parts if part.witness]
    return "step" in _facts(trial) and 1 not in steps


def _only_heights(trial: Trial) -> bool:
    return trial.part(HEIGHT) is not None and not trial.breaks(CLOSEST_PAIR)


def _misses_paths(trial: Trial) -> bool:
    """Each entry lies between the best path and the direct step."""
    if not trial.verdict.is_readable:
        return False
    table, answer = space_of(trial).table, np.array(trial.reply.answer)
    best = (least_sums if trial.case.operation.name == "shortest_paths" else least_largest_steps)(table)
    return bool(((answer >= best * (1 - 1e-9)) & (answer <= table * (1 + 1e-9))).all())


def _loses_track(trial: Trial) -> bool:
    return "id" in _facts(trial) and _after_first_merge(trial)


def _joins_forms(trial: Trial) -> bool:
    runs, forms = trial.case.arguments["labelings"], trial.reply.answer
    if len(runs) == 1 or not trial.verdict.is_readable:
        return False
    return len(set(zip(forms, *runs, strict=True))) == len(set(zip(*runs, strict=True)))


def _is_nearly_right(trial: Trial) -> bool:
    """The witness opposes what came back to what was due, or the length chosen to a shorter one."""
    facts = _facts(trial)
    pairs = [
        names for names in (("got", "required"), ("length", "better_length")) if {*names} <= facts.keys()
    ]
    if not pairs or not trial.verdict.is_readable or trial.case.operation.name == "partition_count":
        return False
    got, due = (np.asarray(facts[name], dtype=float) for name in pairs[0])
    return bool(np.abs(got - due).max() <= NEARLY * np.abs(due).max())
