"""How far rounding may move a right answer.

A margin is relative to the value, plus a floor proportional to the coordinates involved.
No part of it is a constant, so scaling the input changes no verdict.

There are three margins, each wider than the one before:

- within the `strict` one, an error is too small to matter, and the answer holds;
- within the plain one, sound arithmetic may have made the error, and the verdict is undecided;
- within the `blurred` one, careless arithmetic may have made it, and the `precision` clause fails.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from .arrays import Floats, norms
from .errors import InputError
from .verdict import INTERFACE, Clause, Verdict

NEGLIGIBLE = 2.0**-10  # of the width of a cloud
SAMPLED = np.arange(256) * (5**0.5 - 1) / 2 % 1  # places in a long list, evenly spread but with no period


@dataclass(frozen=True)
class Tolerance:
    """The most that sound arithmetic can lose."""

    precision: str
    relative: float  # of a value compared
    unit: float  # of a point's distance to the origin
    shared: float  # of the cloud's fine scale: the most that far points may add to a near one's floor
    width: float = np.inf  # of the cloud, if there is one
    cloud: Floats | None = field(default=None, compare=False, repr=False)

    def on(self, cloud: Floats) -> "Tolerance":
        width = np.ptp(_sample(cloud), axis=0).max()
        return replace(self, width=float(width), cloud=cloud) if width else self

    def floors(self, lengths: Floats) -> Floats:
        """How far each point may seem to lie from its place, given its distance to the origin.

        Centering spreads the rounding of large coordinates to small ones. That is allowed
        only while it is negligible, or one far outlier would excuse any mistake.
        """
        least = min(lengths.min(where=lengths > 0, initial=np.inf), _usual_gap(lengths, 16 * self.unit))
        return np.maximum(self.unit * lengths, min(self.unit * lengths.max(), self.shared * least))

    def growth(self, size: Any) -> Any:
        """The floor of a mean of `size` points, in floors of one point.

        Addition i rounds by half an ulp of i points at worst, and a unit is 4 ulps: that makes size/16.
        The 6 is for the division, for centering the points, and for printing the result to 15 digits.
        """
        return 6 + size / 16

    def center_floor(self, floor: Any, size: Any) -> Any:
        return floor * self.growth(size)

    def limited(self, floor: float, most: float) -> float:
        """The floor of a value that would mean nothing if it were off by more than `most`."""
        return floor

    def margin(self, value: Any, floor: Any = 0.0) -> Any:
        return self.relative * abs(value) + floor

    def differ(self, got: Any, required: Any, floor: Any = 0.0) -> Any:
        return abs(got - required) > self.margin(required, floor)

    def exceeds(self, value: Any, bound: Any, floor: Any = 0.0) -> Any:
        return value > bound + self.margin(bound, floor)

    @property
    def strict(self) -> "Tolerance":
        if self.cloud is None:
            return self
        worst = self.center_floor(self.unit * norms(_sample(self.cloud)).max(), len(self.cloud))
        return self if worst <= FLOAT64.relative * self.width else Strict(**vars(self))

    @property
    def blurred(self) -> "Tolerance":
        unit = 2 * self.unit**0.5
        relative, unit = max(2 * FLOAT32.relative, unit), max(4 * FLOAT32.unit, unit)
        return Blurred(self.precision, relative, unit, 1e-2, self.width, self.cloud, sound=self)


@dataclass(frozen=True)
class Strict(Tolerance):
    """What sound arithmetic is likely to lose, but never enough to hide a mistake."""

    def floors(self, lengths: Floats) -> Floats:
        return np.minimum(super().floors(lengths), NEGLIGIBLE * self.width)

    def growth(self, size: Any) -> Any:
        """Roundings that do not all lean one way add up to √size/24. This allows six times as much."""
        return 6 + np.minimum(size / 16, np.sqrt(size) / 4)

    def center_floor(self, floor: Any, size: Any) -> Any:
        # Sums of equal numbers do lean one way. That is let through while it is as small as `relative`.
        leaning = np.minimum(floor * super().growth(size), self.relative * self.width)
        return np.minimum(np.maximum(floor * self.growth(size), leaning), NEGLIGIBLE * self.width)

    def limited(self, floor: float, most: float) -> float:
        return min(floor, most)


@dataclass(frozen=True)
class Blurred(Tolerance):
    """What is lost to |x|² + |y|² − 2x·y, which keeps half of the digits, or to working in float32."""

    sound: Tolerance = field(kw_only=True)

    def floors(self, lengths: Floats) -> Floats:
        by_squares = replace(self.sound, unit=self.sound.unit**0.5, shared=self.shared).floors(lengths)
        # float32 explains a large error only if it really moves the points: it holds 1,000,001 exactly.
        by_float32 = np.minimum(super().floors(lengths), NEGLIGIBLE * self.width + 4 * self._cast_error())
        return np.maximum(by_squares, by_float32)

    def center_floor(self, floor: Any, size: Any) -> Any:
        # The digits are lost once for each distance, and not once for each point of a cluster.
        once = floor * (1 + self.sound.unit**0.5 * self.growth(size))
        return np.maximum(once, np.minimum(floor * self.growth(size), 8 * NEGLIGIBLE * self.width))

    def _cast_error(self) -> float:
        if self.cloud is None:
            return 0.0
        mantissas, exponents = np.frexp(_sample(self.cloud))
        return norms(np.ldexp(mantissas - mantissas.astype(np.float32), exponents)).max()


def _sample(rows: Floats) -> Floats:
    return rows if len(rows) <= len(SAMPLED) else rows[(SAMPLED * len(rows)).astype(np.intp)]


def _usual_gap(lengths: Floats, rounding: float) -> float:
    """Between one length and the next. Far from the origin, this tells how close the points are."""
    sample = np.sort(_sample(lengths))
    gaps = np.diff(sample)
    gaps = np.sort(gaps[gaps > rounding * sample[1:]])
    return gaps[(len(gaps) - 1) // 2] if len(gaps) else np.inf


FLOAT64 = Tolerance("float64", relative=1e-10, unit=4 * 2.0**-52, shared=2.0**-26)
FLOAT32 = Tolerance("float32", relative=2.0**-16, unit=4 * 2.0**-23, shared=2.0**-11)


def read_rounding(rounding: Any, count: int = 1) -> Any:
    """How far printing may have moved each of `count` values. Infinity leaves one unjudged, on purpose."""
    array = np.asarray(rounding)
    if array.dtype.kind not in "iuf" or not (array >= 0).all():
        raise InputError(f"rounding must be a number from 0 up, not {rounding!r}")
    if array.shape not in ((), (1,), (count,)):
        raise InputError(f"rounding has shape {array.shape}, and must be one number or have shape ({count},)")
    return rounding


def looks_like_float32(values: Floats) -> bool:
    """Tell numbers rounded to 24 bits from numbers, like 2.5, that merely fit in them."""
    mantissas = np.frexp(values[values != 0])[0]
    if not len(mantissas) or (mantissas * 2**24 % 1).any():
        return False
    return bool(np.mean(np.unique(mantissas) * 2**21 % 1 != 0) >= 0.5)


def precision_clause(operation: str) -> Clause:
    return Clause(
        f"{operation}.precision",
        "No more digits are lost than rounding the coordinates explains, even far from the origin.",
        "précision numérique",
        INTERFACE,
        is_precision=True,
    )


def under_tolerance(
    clauses: Callable[[Tolerance], Iterable[Verdict]], tolerance: Tolerance, precision: Clause
) -> Verdict:
    """Examine the clauses under each of the three margins, until they do not fail."""
    is_float32 = tolerance.precision == "float32"
    stated = precision.holds(precision=("float32",)) if is_float32 else precision.holds()
    narrowest = tolerance.strict
    strict = Verdict.of(clauses(narrowest))
    if not strict.failed:
        return Verdict.of([strict, stated])
    plain = strict if narrowest is tolerance else Verdict.of(clauses(tolerance))
    if not plain.failed:
        return Verdict.of([*_doubted(plain, strict, tolerance), stated])
    forgiving = Verdict.of(clauses(tolerance.blurred))
    if forgiving.failed:
        return forgiving
    return Verdict.of([forgiving, Verdict("fail", precision, plain.witness)])


def _doubted(plain: Verdict, strict: Verdict, tolerance: Tolerance) -> list[Verdict]:
    """The parts of `plain`, with those that `strict` fails left undecided."""
    parts = {part.clause: part for part in plain.parts}
    for part in strict.parts:
        if part.failed and part.clause:
            parts[part.clause] = part.clause.is_undecided(
                "{fault}; but on this input, rounding in {precision} could do that to a right program",
                fault=part.witness,
                precision=tolerance.precision,
            )
    return list(parts.values())
