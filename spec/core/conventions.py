"""The ways in which right programs differ. One that is not declared is inferred from the answer."""

import difflib
import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from .arrays import Floats
from .space import InputError, Space
from .tolerance import FLOAT32, FLOAT64, Tolerance, looks_like_float32
from .verdict import Verdict

Conventions = Mapping[str, Any]
Scale = Callable[[Floats, int], Floats]  # from the spec's lengths and n, to reported heights


def _square(lengths: Floats) -> Floats:
    return lengths * np.abs(lengths)


def _running(lengths: Floats) -> Floats:
    return _square(lengths).cumsum(axis=-1)


# The spec measures Ward's merges by the length √(2nΔ), which is d for two points of equal weight.
WARD_HEIGHTS: dict[str, Scale] = {
    "sqrt(2n*delta)": lambda length, n: length,
    "delta": lambda length, n: _square(length) / (2 * n),
    "sqrt(delta)": lambda length, n: length / math.sqrt(2 * n),
    "n*delta": lambda length, n: _square(length) / 2,
    "sqrt(n*delta)": lambda length, n: length / math.sqrt(2),
    "2n*delta": lambda length, n: _square(length),
    "cumsum(delta)": lambda length, n: _running(length) / (2 * n),
    "cumsum(n*delta)": lambda length, n: _running(length) / 2,
    "cumsum(2n*delta)": lambda length, n: _running(length),
}
# Where n is taken as the total mass, weights that sum to 1 turn 2nΔ into 2Δ.
WEIGHTED_WARD_HEIGHTS: dict[str, Scale] = WARD_HEIGHTS | {
    "sqrt(2*delta)": lambda length, n: length / math.sqrt(n),
    "2*delta": lambda length, n: _square(length) / n,
    "cumsum(2*delta)": lambda length, n: _running(length) / n,
}
CENTROID_HEIGHTS: dict[str, Scale] = {
    "distance": lambda length, n: length,
    "squared": lambda length, n: _square(length),
}

CHOICES: dict[str, tuple[Any, ...]] = {
    "ward_height": tuple(WEIGHTED_WARD_HEIGHTS),
    "centroid_height": tuple(CENTROID_HEIGHTS),
    "inertia": ("mean", "sum"),
    "first_label": (0, 1),
    "precision": ("float64", "float32"),
    "kmeans_algorithm": ("lloyd", "hartigan-wong", "macqueen", "other"),
}
QUANTITIES = ("stopping_threshold", "max_size")


def validated(conventions: Conventions | None) -> Conventions:
    if not isinstance(conventions, Mapping | None):
        raise InputError(f"the conventions must be a dict, not {conventions!r}")
    for name, value in (conventions or {}).items():
        if name in QUANTITIES:
            if not isinstance(value, int | float) or not 0 <= value < math.inf:
                raise InputError(f"the convention {name} must be a number from 0 up, not {value!r}")
        elif name not in CHOICES:
            raise InputError(f"unknown convention {name!r}: {suggestion(name, [*CHOICES, *QUANTITIES])}")
        elif value not in CHOICES[name]:
            raise InputError(f"unknown {name} {value!r}: {suggestion(value, CHOICES[name])}")
    return conventions or {}


def suggestion(word: Any, known: Iterable[Any]) -> str:
    """Name the known word that was probably meant, or else list them all."""
    words = [str(each) for each in known]
    close = difflib.get_close_matches(str(word).lower(), words, n=1)
    return f"did you mean {close[0]!r}?" if close else f"choose among {', '.join(words)}"


def under_some(
    name: str, conventions: Conventions, examine: Callable[[Any], Verdict], among: Iterable[Any] = ()
) -> Verdict:
    """Hold if one value of a convention fits the whole answer; else fail as the best-fitting one does."""
    values = [conventions[name]] if name in conventions else among or CHOICES[name]
    verdicts = {value: examine(value) for value in values}
    fits = {value: _fit(verdict) for value, verdict in verdicts.items()}
    best = max(fits.values())
    fitting = tuple(value for value, fit in fits.items() if fit == best)
    *others, last = verdicts[fitting[0]].parts or (verdicts[fitting[0]],)
    return Verdict.of([*others, replace(last, conventions={**last.conventions, name: fitting})])


def _fit(verdict: Verdict) -> tuple[int, int]:
    """Fewest clauses broken, then the latest step reached."""
    step = verdict.witness.facts.get("step", 0) if verdict.witness else 0
    return -sum([part.failed for part in verdict.parts or (verdict,)]), step


def tolerance_for(conventions: Conventions, space: Space | None, reported: Floats | None = None) -> Tolerance:
    """float32 is inferred from the reported numbers, unless it would blur the data itself."""
    if "precision" in conventions:
        return FLOAT32 if conventions["precision"] == "float32" else FLOAT64
    if reported is None or not looks_like_float32(reported.ravel()[:4096]):
        return FLOAT64
    return FLOAT64 if space is not None and space.is_far_from_origin else FLOAT32
