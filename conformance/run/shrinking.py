"""Reducing a failing case to one that is small enough, and plain enough, to work by hand."""

import time
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from ..cases import Case
from ..cases.argument import Argument, subsets
from ..cases.edits import restricted, translated, with_columns, with_lengths
from .trial import Trial

MOST_ATTEMPTS = 500
MOST_SECONDS = 4.0


def shrink(trial: Trial, fails: Callable[[Case], Trial | None], attempts: int = MOST_ATTEMPTS) -> Trial:
    """`fails` gives the failing trial of a case, or None."""
    trial = _simplest(trial, fails, attempts)
    sent = trial.call.request.arguments
    # Plain points have ugly distances, and those are all that such an engine sees.
    if "points" in trial.case.arguments and "points" not in sent and np.any(sent.get("dissimilarity", 0) % 1):
        case = trial.case.having(points=None, metric=None, dissimilarity=sent["dissimilarity"])
        if case.is_valid and (on_table := fails(case)):
            return _simplest(on_table, fails, attempts)
    return trial


def _simplest(trial: Trial, fails: Callable[[Case], Trial | None], attempts: int) -> Trial:
    """Take each simpler case that still fails, until none does."""
    deadline, tried = time.monotonic() + MOST_SECONDS, set()
    while True:
        current = complexity(trial.case)
        for case in _variants(trial.case):
            if len(tried) >= attempts or time.monotonic() > deadline:
                return trial
            if not case.is_valid or complexity(case) >= current or (key := _key(case)) in tried:
                continue
            tried.add(key)
            if smaller := fails(case):
                trial = smaller
                break
        else:
            return trial


def complexity(case: Case) -> tuple[float, ...]:
    """Points, then options, then numbers, then their digits, then their magnitude."""
    arrays = [
        np.ravel(value)
        for argument, value in case.given()
        if argument.changes_the_answer and not isinstance(value, str)
    ]
    numbers = np.concatenate(arrays).astype(float)
    digits = sum(_digits(x) for x in numbers[:200].tolist())
    return case.size, len(case.arguments), len(numbers), digits, float(np.abs(numbers).sum())


def _digits(x: float) -> int:
    """As it is written in full. Whole numbers are easier to read, whatever their length."""
    return len(np.format_float_positional(x)) if x % 1 or abs(x) > 1e15 else len(repr(x)) // 6


def _key(case: Case) -> tuple[Any, ...]:
    return tuple(
        (name, np.shape(value), np.asarray(value).tobytes()) for name, value in case.arguments.items()
    )


def _variants(case: Case) -> Iterator[Case]:
    """The boldest first."""
    arguments = [argument for argument, _ in case.given()]
    for kept in subsets(case.size):
        yield from _refitted(restricted(case, kept), arguments)
    yield from (case.having(**{each.name: None}) for each in reversed(arguments) if each.is_opt_in)
    for argument in arguments:
        yield from argument.simpler(case)
    if "points" in case.arguments:
        yield from (with_columns(case, kept) for kept in subsets(case.arguments["points"].shape[1]))
    yield from _plainer_numbers(case)
    for argument in sorted(arguments, key=lambda each: not each.is_optional):
        yield from argument.plainer(case)


def _refitted(case: Case, arguments: list[Argument]) -> list[Case]:
    cases = [case]
    for argument in arguments:
        cases = [refitted for each in cases for refitted in argument.refitted(each)]
    return cases


def _plainer_numbers(case: Case) -> Iterator[Case]:
    arguments = case.arguments
    if "points" in arguments:
        yield (at_origin := translated(case, -arguments["points"].min(axis=0)))
        for factor in (3, 10, 100) if case.is_offset and case.extent else ():
            whole = with_lengths(
                at_origin, lambda values, factor=factor: np.round(values * factor / case.extent)
            )
            yield from (translated(whole, 10.0**power) for power in (4, 6, 9, 10))
    if case.extent:
        power = int(np.floor(np.log10(case.extent)))
        for digits in (0, 1, 2):
            for factor in (10.0 ** (digits - power), 3 * 10.0**digits / case.extent):
                yield with_lengths(case, lambda values, factor=factor: np.round(values * factor))
        for decimals in range(-power, -power + 7):
            yield with_lengths(case, lambda values, decimals=decimals: _rounded(values, decimals))
        for factor in (1e-6, 0.1, 0.5, 10, 1e6):
            yield with_lengths(case, lambda values, factor=factor: _rounded(values * factor, 12 - power))


def _rounded(values: Any, decimals: int) -> Any:
    """As they would be typed: NumPy's own rounding leaves digits on very small and very large numbers."""
    return np.vectorize(lambda x: round(float(x), decimals), otypes=[float])(values)
