"""How often two engines give the same answer, or different ones that are both valid."""

from collections.abc import Hashable, Iterator
from itertools import combinations
from typing import NamedTuple

from ...reports.record import Comparison
from .trial import Trial


class Outcome(NamedTuple):
    is_valid: bool
    choices: Hashable
    seconds: float


Outcomes = dict[str, dict[str, Outcome]]  # by operation, then by case


def outcomes(trials: list[Trial]) -> dict[str, Outcome]:
    return {
        trial.case.id: Outcome(
            bool(trial.verdict),
            trial.case.operation.answer.choices(trial.answer) if trial.verdict else None,
            trial.reply.seconds,
        )
        for trial in trials
        if not trial.verdict.undecided
    }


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
