"""Where the mistake must be, when no rival definition and no property of the input names it."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ...spec import kmeans
from ...spec.linkage import CLOSEST_PAIR, HEIGHT
from ...spec.paths import least_largest_steps, least_sums
from ...spec.wording import Sentence
from ..trial import Trial
from .evidence import ENOUGH, Evidence, only_breaks, space_of


def symptoms(evidence: Evidence) -> Iterator[Sentence]:
    """Each is true of every failure, but those that lose digits, and shows on small ordinary inputs."""
    failed = [trial for trial in evidence.failed if not trial.only_loses_digits]
    everyday = [trial for trial in evidence.ordinary if trial in failed]
    if len(everyday) < ENOUGH or min(trial.case.size for trial in everyday) > 6:
        return
    if any(trial.crashed for trial in failed):
        return
    for symptom, shows in {
        "linkage": [
            (Sentence("it merges the right pairs: only its heights are wrong"), _only_heights),
            (
                Sentence("it loses track of the classes' numbers once it has merged some"),
                lambda t: "id" in _facts(t) and _after_first_merge(t),
            ),
            (
                Sentence("its first merge is always right: look at what it updates after a merge"),
                _after_first_merge,
            ),
        ],
        "class_dissimilarity": [
            (
                Sentence("it is right between two single objects, and goes wrong once a class has more"),
                lambda t: len(t.case.arguments["a"]) + len(t.case.arguments["b"]) > 2,
            )
        ],
        "kmeans": [
            (
                Sentence("its classes are right, and only the inertia that it reports is wrong"),
                lambda t: only_breaks(t, kmeans.INERTIA),
            )
        ],
        **dict.fromkeys(
            ("shortest_paths", "subdominant"),
            [(Sentence("it finds some paths, but does not try them all"), _misses_paths)],
        ),
    }.get(evidence.operation, []):
        if all(map(shows, failed)):
            yield symptom


def _facts(trial: Trial) -> dict[str, Any]:
    return trial.verdict.witness.facts if trial.verdict.witness else {}


def _after_first_merge(trial: Trial) -> bool:
    steps = [part.witness.facts.get("step") for part in trial.verdict.parts if part.witness]
    return "step" in _facts(trial) and 1 not in steps


def _only_heights(trial: Trial) -> bool:
    return trial.part(HEIGHT) is not None and not trial.breaks(CLOSEST_PAIR)


def _misses_paths(trial: Trial) -> bool:
    """Each entry lies between the best path and the direct step."""
    if not trial.verdict.parts[0]:
        return False
    table, answer = space_of(trial).table, np.array(trial.reply.answer)
    best = (least_sums if trial.case.operation == "shortest_paths" else least_largest_steps)(table)
    return bool(((answer >= best * (1 - 1e-9)) & (answer <= table * (1 + 1e-9))).all())
