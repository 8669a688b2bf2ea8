"""Reducing a failing case to one that is small enough, and plain enough, to work by hand."""

import time
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from ..spec.arrays import Floats, Integers
from .cases import Case
from .trial import Trial

MOST_ATTEMPTS = 500
MOST_SECONDS = 4.0
COORDINATES = ("points", "centers")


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
    digits = sum(
        len(repr(x)) if x % 1 or abs(x) > 1e15 else len(repr(x)) // 6 for x in numbers[:200].tolist()
    )
    return case.size, len(case.arguments), len(numbers), digits, float(np.abs(numbers).sum())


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
        for kept in _subsets(arguments["points"].shape[1]):
            yield case.having(**{name: arguments[name][:, kept] for name in COORDINATES if name in arguments})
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


def restricted(case: Case, kept: Integers) -> Case:
    """The case on some of its objects, in the order given."""
    place = {x: index for index, x in enumerate(kept.tolist())}
    restrict: dict[str, Callable[[Any], Any]] = {
        "points": lambda points: points[kept],
        "dissimilarity": lambda table: table[np.ix_(kept, kept)],
        "weights": lambda weights: weights[kept] / weights[kept].sum(),
        "labels": lambda labels: _renumbered(labels[kept]),
        "labelings": lambda runs: np.array([_renumbered(run[kept]) for run in runs]),
        "merges": lambda merges: _pruned(merges, place),
        **dict.fromkeys("ab", lambda members: [place[x] for x in members if x in place]),
    }
    return case.having(
        **{name: restrict[name](value) for name, value in case.arguments.items() if name in restrict}
    )


def _renumbered(labels: Integers) -> Integers:
    return np.unique(labels, return_inverse=True)[1]


def _pruned(merges: Floats, place: dict[int, int]) -> Floats:
    """The tree on the leaves kept: a merge that loses one side passes the other up."""
    becomes, sizes, rows = dict(place), [1] * len(place), []
    for node, (a, b, height, _) in enumerate(merges.tolist(), start=len(merges) + 1):
        sides = sorted(becomes[side] for side in (int(a), int(b)) if side in becomes)
        if len(sides) == 2:
            sizes.append(sizes[sides[0]] + sizes[sides[1]])
            rows.append((*sides, height, sizes[-1]))
        if sides:
            becomes[node] = len(sizes) - 1 if len(sides) == 2 else sides[0]
    return np.array(rows, dtype=float).reshape(-1, 4)


def with_lengths(case: Case, change: Callable[[Any], Any]) -> Case:
    """Apply one function to every coordinate, dissimilarity, height and radius."""
    arguments = case.arguments
    changed = {
        name: change(arguments[name]) + 0.0 for name in (*COORDINATES, "dissimilarity") if name in arguments
    }
    if "radius" in arguments:
        changed["radius"] = float(change(np.float64(arguments["radius"])))
    if "merges" in arguments:
        changed["merges"] = arguments["merges"].copy()
        changed["merges"][:, 2] = change(arguments["merges"][:, 2])
    return case.having(**changed)


def translated(case: Case, shift: Any) -> Case:
    return case.having(
        **{name: case.arguments[name] + shift for name in COORDINATES if name in case.arguments}
    )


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
