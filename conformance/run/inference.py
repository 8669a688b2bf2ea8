"""An engine's conventions: those that it declares, and those that its answers show."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from ...spec import InputError
from ...spec.core.conventions import CHOICES, Conventions, validated
from ...spec.core.tolerance import looks_like_float32
from ..operations import OPERATIONS
from .trial import Trial


def declared(conventions: Conventions, operation: str, weighted: bool = False) -> Conventions:
    """Keys named after an operation, or `with_weights`, hold conventions for that part alone."""
    nested = {name: value for name, value in conventions.items() if name in (*OPERATIONS, "with_weights")}
    found = dict(validated({name: value for name, value in conventions.items() if name not in nested}))
    for name, value in nested.items():
        if name == "inertia" and isinstance(value, str):  # both a convention and an operation
            found = {**validated({name: value}), **found}
        elif not isinstance(value, dict):
            raise InputError(f"the conventions under {name!r} must be a dict, not {value!r}")
        elif (inner := declared(value, operation, weighted)) and name in (
            operation,
            weighted and "with_weights",
        ):
            found |= inner
    return found


def most_followed(trials: Iterable[Trial]) -> dict[str, Any]:
    """For each convention at stake, the value that fits the most answers."""
    votes: dict[str, Counter[Any]] = {}
    for trial in trials:
        for name, fitting in trial.verdict.conventions.items():
            # Where no answer is right, the wrong ones still say which reading is the kindest.
            votes.setdefault(name, Counter()).update(
                dict.fromkeys(fitting, 1 if trial.verdict.failed else 1000)
            )
    return {name: max(CHOICES[name], key=counter.__getitem__) for name, counter in votes.items()}


def computes_in_float32(trials: Iterable[Trial]) -> bool:
    """Every real number that it returns has 24 bits, where 53 were to be had."""
    reals = [
        real
        for trial in trials
        if OPERATIONS[trial.case.operation].has_reals and trial.case.size <= 40
        for real in _reals(trial.reply.answer[:1] if _is_kmeans(trial) else trial.reply.answer)
    ]
    values = np.array(reals)
    return looks_like_float32(values[np.isfinite(values) & (values != np.rint(values))])


def _is_kmeans(trial: Trial) -> bool:
    """Its centers tell, as the inertia is often summed in float64."""
    return trial.case.operation == "kmeans" and isinstance(trial.reply.answer, list)


def _reals(answer: Any) -> Iterator[float]:
    pending = [answer]
    while pending:
        item = pending.pop()
        if isinstance(item, list):
            pending += item
        elif isinstance(item, float):
            yield item
