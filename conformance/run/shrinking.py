"""Reducing a failing case to one that is small enough, and plain enough, to work by hand."""

import time
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from ...spec.core.arrays import Integers
from ..cases import Case
from ..cases.edits import COORDINATES, restricted, translated, with_columns, with_lengths
from .trial import Trial

MOST_ATTEMPTS = 500


MOST_SECONDS = 4.0


def shrink(trial: Trial, fails: Callable[[Case], Trial | None], attempts: int = MOST_ATTEMPTS) -> Trial:
    """Take each simpler case that still fails, until none does. `fails` gives the failing trial, or None."""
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
    """Objects, then options, then numbers, then their digits, then their magnitude."""
    arrays = [
        np.ravel(value)
        for name, value in case.arguments.items()
        if not isinstance(value, str) and name != "seed"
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
    arguments = case.arguments
    if "n" in arguments:
        n, k = arguments["n"], arguments["k"]
        yield from (
            case.having(n=a, k=b) for a, b in ((n // 2, k // 2), (n - 1, k - 1), (n - 1, k), (n, k - 1))
        )
        return
    yield from _fewer_objects(case)
    yield from (case.having(**{name: None}) for name in ("weights", "metric") if name in arguments)
    for name in ("centers", "labelings"):
        rows = arguments.get(name, ())
        yield from (case.having(**{name: rows[kept]}) for kept in _subsets(len(rows)))
    if "k" in arguments:
        yield case.having(k=arguments["k"] - 1)
    if "points" in arguments:
        yield from (with_columns(case, kept) for kept in _subsets(arguments["points"].shape[1]))
    yield from _plainer_numbers(case)


def _subsets(n: int) -> Iterator[Integers]:
    """All but a half, all but a quarter, and so on down to all but one."""
    length = n // 2
    while length:
        for start in range(0, n, length):
            yield np.delete(np.arange(n), slice(start, start + length))
        length //= 2


def _fewer_objects(case: Case) -> Iterator[Case]:
    for kept in _subsets(case.size):
        smaller = restricted(case, kept)
        if "k" in case.arguments:
            yield smaller.having(k=min(case.arguments["k"], len(kept)))
            yield smaller.having(k=case.arguments["k"] - 1)
        elif "centers" in case.arguments and not smaller.is_valid:
            centers = case.arguments["centers"]
            yield from (smaller.having(centers=centers[rows]) for rows in _subsets(len(centers)))
        else:
            yield smaller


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
    if "weights" in arguments:
        for heavy in range(case.size):
            masses = 1.0 + (np.arange(case.size) == heavy) * (
                2 ** np.ceil(np.log2(case.size + 1)) - case.size
            )
            yield case.having(weights=masses / masses.sum())
    if case.size <= 8:
        yield from _one_entry_plainer(case)


def _rounded(values: Any, decimals: int) -> Any:
    """As they would be typed: NumPy's own rounding leaves digits on very small and very large numbers."""
    return np.vectorize(lambda x: round(float(x), decimals), otypes=[float])(values)


def _one_entry_plainer(case: Case) -> Iterator[Case]:
    for name in (*COORDINATES, "dissimilarity"):
        array = case.arguments.get(name, np.empty((0, 0)))
        for at in np.argwhere(array).tolist():
            value = array[tuple(at)]
            for plainer in (0.0, 1.0, float(np.trunc(value / 2)), float(np.trunc(value - np.sign(value)))):
                changed = array.copy()
                changed[tuple(at)] = plainer + 0.0
                if name == "dissimilarity":
                    changed[tuple(at[::-1])] = plainer
                yield case.having(**{name: changed})
