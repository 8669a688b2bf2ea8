"""Telling a k-means that breaks down because its own starts left a class empty from one that is broken."""

import re
from functools import cache
from typing import TYPE_CHECKING, Any

import numpy as np

from ...cases import Case
from ...protocol.connection import Reply
from ...run.trial import Trial

if TYPE_CHECKING:
    from ...run.examination import Examination

EMPTY_CLASS = re.compile(r"(?i)ZeroDivision|StatisticsError|\bnan\b|\bempty\b|zero-size")
RARELY = 0.05
REDRAWS = 8


def emptied_runs(examination: "Examination") -> list[Trial]:
    drawn = [trial for trial in examination.trials if trial.case.arguments.get("k", 0) > 1]
    ample = [trial for trial in drawn if trial.case.size >= 5 * trial.case.arguments["k"]]
    if 2 * sum(bool(trial.verdict.is_readable) for trial in ample) < len(ample):
        return []
    broken = [t for t in drawn if t.reply.kind in ("answer", "raised") and not t.verdict.parts[0]]
    evident = [trial for trial in broken if shows_an_empty_cluster(trial.reply)]
    others = [trial for trial in broken if trial not in evident]
    # From two points of the cloud, no class ever empties.
    is_rare = len(others) <= RARELY * len(drawn) and all(t.case.arguments["k"] > 2 for t in others)

    @cache
    def is_sometimes_right(columns: int, k: int) -> bool:
        """An empty class is bad luck, which cannot strike every draw on an ample, even cloud."""
        clouds = np.random.default_rng(0).random((REDRAWS, 6 * k, columns))
        cases = (
            Case("", examination.operation, {"points": x, "k": k, "seed": seed})
            for seed, x in enumerate(clouds)
        )
        return any((again := examination.attempt(case)) and again.verdict.is_readable for case in cases)

    return [
        trial
        for trial in (broken if is_rare else evident)
        if not _uses_every_label(trial)
        and is_sometimes_right(trial.case.arguments["points"].shape[1], trial.case.arguments["k"])
    ]


def shows_an_empty_cluster(reply: Reply) -> bool:
    centers: Any = reply.answer[:1] if isinstance(reply.answer, list) else None
    return bool(EMPTY_CLASS.search(reply.message) or re.search(r"\bnan\b|\[\]", repr(centers)))


def _uses_every_label(trial: Trial) -> bool:
    match trial.reply.answer:
        case [_, list(labels), *_]:
            return len(set(map(repr, labels))) >= trial.case.arguments["k"]
    return False
