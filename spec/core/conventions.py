"""The ways in which right programs differ. One that is not declared is inferred from the answer."""

import functools
import math
import sys
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from numbers import Real
from typing import Any

import numpy as np

from .arrays import Floats
from .errors import InputError, suggestion
from .metric import metric_named
from .plugins import Offers, gather, hookimpl
from .space import Space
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


@dataclass(frozen=True)
class Convention:
    """One way in which right programs differ. With no `choices`, its value is a number from 0 up.

    A chapter declares its own at its top level, like its clauses. A plugin returns them from the hook
    `clusterspec_conventions`.
    """

    name: str
    meaning: str
    choices: tuple[Any, ...] = ()  # the most usual first
    accepts: Callable[[Any], bool] | None = None  # tests a declared value; only `choices` can be inferred

    def validate(self, value: Any) -> None:
        if self.accepts:
            if not self.accepts(value):
                raise InputError(f"the convention {self.name} cannot be {value!r}. It is: {self.meaning}")
        elif self.choices:
            if value not in self.choices:
                raise InputError(f"unknown {self.name} {value!r}: {suggestion(value, self.choices)}")
        elif not isinstance(value, Real) or not 0 <= float(value) < math.inf:
            raise InputError(f"the convention {self.name} must be a number from 0 up, not {value!r}")


def is_a_count(value: Any) -> bool:
    return isinstance(value, int | np.integer) and bool(value >= 1)


def _are_metrics(names: Any) -> bool:
    is_list = isinstance(names, list | tuple) and len(names) > 0
    return is_list and all(isinstance(name, str) and metric_named(name) for name in names)


SHARED = (
    Convention("ward_height", "The scale of Ward's heights", tuple(WEIGHTED_WARD_HEIGHTS)),
    Convention("centroid_height", "The scale of centroid and median heights", tuple(CENTROID_HEIGHTS)),
    Convention("inertia", "Whether an inertia is a mean or a sum", ("mean", "sum")),
    Convention("first_label", "The label of the first center", (0, 1)),
    Convention("precision", "The numbers in which the program computes", ("float64", "float32")),
    Convention("max_size", "The most points that the engine is sent"),
    Convention("metrics", "A list of the names of the metrics that the engine is sent", accepts=_are_metrics),
)


@hookimpl
def clusterspec_conventions() -> Iterable[Convention]:
    from ..catalog import CHAPTERS  # only now, as the chapters import this module

    declared = [value for chapter in CHAPTERS for value in vars(chapter).values()]
    return [*SHARED, *(value for value in declared if isinstance(value, Convention))]


@functools.cache
def _built_in() -> dict[str, Convention]:
    return _by_name(clusterspec_conventions())


@functools.cache
def all_conventions() -> Offers[Convention]:
    return gather("clusterspec_conventions", sys.modules[__name__], _by_name)


def _by_name(conventions: Iterable[Convention]) -> dict[str, Convention]:
    return {convention.name: convention for convention in conventions}


def convention_named(name: str) -> Convention:
    if name in _built_in():  # most checks need not wait for the plugins to load
        return _built_in()[name]
    known, problems = all_conventions().by_name, all_conventions().problems
    if name not in known:
        hint = suggestion(name, [each for each in known if each.startswith(str(name))] or known)
        raise InputError("; ".join([f"unknown convention {name!r}: {hint}", *problems]))
    return known[name]


def validated(conventions: Conventions | None) -> Conventions:
    if not isinstance(conventions, Mapping | None):
        raise InputError(f"the conventions must be a dict, not {conventions!r}")
    for name, value in (conventions or {}).items():
        convention_named(name).validate(value)
    return conventions or {}


def under_some(
    name: str, conventions: Conventions, examine: Callable[[Any], Verdict], among: Iterable[Any] = ()
) -> Verdict:
    """Hold if one value of a convention fits the whole answer; else fail as the best-fitting one does."""
    values = [conventions[name]] if name in conventions else among or convention_named(name).choices
    verdicts = {value: examine(value) for value in values}
    fits = {value: _fit(verdict) for value, verdict in verdicts.items()}
    best = max(fits.values())
    fitting = tuple(value for value, fit in fits.items() if fit == best)
    *others, last = verdicts[fitting[0]].parts or (verdicts[fitting[0]],)
    return Verdict.of([*others, replace(last, conventions={**last.conventions, name: fitting})])


def _fit(verdict: Verdict) -> tuple[int, int]:
    """Fewest clauses broken, then the latest step reached."""
    step = (verdict.witness.step or 0) if verdict.witness else 0
    return -sum([part.failed for part in verdict.parts or (verdict,)]), step


def tolerance_for(conventions: Conventions, space: Space | None, reported: Floats | None = None) -> Tolerance:
    """float32 is inferred from the reported numbers, unless it would blur the data itself."""
    if "precision" in conventions:
        is_float32 = conventions["precision"] == "float32"
    else:
        is_float32 = reported is not None and looks_like_float32(reported.ravel()[:4096])
        is_float32 = is_float32 and not (space is not None and space.is_far_from_origin)
    tolerance = FLOAT32 if is_float32 else FLOAT64
    if space is None or space.norm is None:
        return tolerance  # these dissimilarities are not measured on a cloud
    return tolerance.on(space.norm.place(space.data))
