"""An engine's conventions: those that it declares, and those that its answers show."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

import numpy as np

from ...spec import InputError
from ...spec.core.conventions import Conventions, all_conventions, convention_named, validated
from ...spec.core.tolerance import looks_like_float32
from ..operations.core.registry import operations
from .trial import Trial


def declared(conventions: Conventions, operation: str, weighted: bool = False) -> Conventions:
    """Keys named after an operation, or `with_weights`, hold conventions for that part alone."""
    parts = {*operations(), "with_weights"}
    # A name such as inertia is both an operation and a convention.
    is_nested = {
        name: name in parts and (isinstance(value, dict) or name not in all_conventions().by_name)
        for name, value in conventions.items()
    }
    found = dict(validated({name: value for name, value in conventions.items() if not is_nested[name]}))
    for name in filter(is_nested.get, conventions):
        if not isinstance(conventions[name], dict):
            raise InputError(f"the conventions under {name!r} must be a dict, not {conventions[name]!r}")
        inner = declared(conventions[name], operation, weighted)
        if name == operation or (weighted and name == "with_weights"):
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
    # The usual choices win a tie. A declared value may be none of them.
    return {
        name: max([*convention_named(name).choices, *counter], key=counter.__getitem__)
        for name, counter in votes.items()
    }


def computes_in_float32(trials: Iterable[Trial]) -> bool:
    """Every real number that it returns has 24 bits, where 53 were to be had."""
    small = [trial for trial in trials if trial.answer is not None and trial.case.size <= 40]
    values = np.concatenate([[], *(trial.case.operation.answer.reals(trial.answer) for trial in small)])
    return looks_like_float32(values[values != np.rint(values)])
