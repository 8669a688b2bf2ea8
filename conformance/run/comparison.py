"""How often two engines give the same answer, or different ones that are both valid."""

from collections.abc import Hashable, Iterator
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from ...reports.record import Comparison
from ...spec.core.answers import read_partition
from .trial import Trial


class Outcome(NamedTuple):
    is_valid: bool
    choices: Hashable
    seconds: float


Outcomes = dict[str, dict[str, Outcome]]  # by operation, then by case


def outcomes(trials: list[Trial]) -> dict[str, Outcome]:
    return {
        trial.case.id: Outcome(
            bool(trial.verdict), _choices(trial) if trial.verdict else None, trial.reply.seconds
        )
        for trial in trials
        if not trial.verdict.undecided
    }


def _choices(trial: Trial) -> Hashable:
    """What a valid answer was free to decide. Names of classes and scales of heights are no decision."""
    answer: Any = trial.reply.answer
    match trial.case.operation:
        case "linkage":
            return np.sort(np.array(answer)[:, :2]).astype(int).tobytes()
        case "spanning_tree":
            return frozenset(frozenset(edge[:2]) for edge in answer)
        case "kmeans":
            return read_partition(answer[1], None).tobytes()
        case "linkage_labels" | "cut" | "assign" | "leader":
            return read_partition(answer, None).tobytes()
    return None


def compare(engines: dict[str, Outcomes]) -> Iterator[Comparison]:
    for (first, ours), (second, theirs) in combinations(engines.items(), 2):
        for operation, cases in ours.items():
            others = theirs.get(operation, {})
            pairs = [(outcome, others[id]) for id, outcome in cases.items() if id in others]
            valid = [a.choices == b.choices for a, b in pairs if a.is_valid and b.is_valid]
            if pairs:
                yield Comparison(
                    engines=(first, second),
                    operation=operation,
                    same=sum(valid),
                    different=len(valid) - sum(valid),
                    wrong=len(pairs) - len(valid),
                    seconds=(sum(a.seconds for a, _ in pairs), sum(b.seconds for _, b in pairs)),
                )
