"""How far rounding may move a right answer.

A margin is relative to the value, plus a floor proportional to the coordinates involved.
No part of it is a constant, so scaling the input changes no verdict.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from .arrays import Floats
from .errors import InputError
from .verdict import INTERFACE, Clause, Verdict


@dataclass(frozen=True)
class Tolerance:
    relative: float  # of a value compared
    unit: float  # of a point's distance to the origin
    shared: float  # of the cloud's fine scale: the most that far points may add to a near one's floor

    def floors(self, norms: Floats) -> Floats:
        """How far each point may seem to lie from its place, given its distance to the origin.

        Centering spreads the rounding of large coordinates to small ones. That is allowed
        only while it is negligible, or one far outlier would excuse any mistake.
        """
        least = min(norms.min(where=norms > 0, initial=np.inf), _usual_gap(norms, 16 * self.unit))
        return np.maximum(self.unit * norms, min(self.unit * norms.max(), self.shared * least))

    def center_floor(self, floor: Any, size: Any) -> Any:
        """The floor of a mean of `size` points: each addition rounds, and so may printing it to 15 digits."""
        return center_floor(floor, size)

    def margin(self, value: Any, floor: Any = 0.0) -> Any:
        return self.relative * abs(value) + floor

    def differ(self, got: Any, required: Any, floor: Any = 0.0) -> Any:
        return abs(got - required) > self.margin(required, floor)

    def exceeds(self, value: Any, bound: Any, floor: Any = 0.0) -> Any:
        return value > bound + self.margin(bound, floor)

    @property
    def blurred(self) -> "Tolerance":
        """What remains once half of the digits are lost, as they are in |x|² + |y|² − 2x·y."""
        unit = 2 * self.unit**0.5
        return Tolerance(max(2 * FLOAT32.relative, unit), max(4 * FLOAT32.unit, unit), 1e-2)


def _usual_gap(norms: Floats, rounding: float) -> float:
    """Between one norm and the next. Far from the origin, this tells how close the points are."""
    sample = np.sort(norms[:: 1 + len(norms) // 256])
    gaps = np.diff(sample)
    gaps = np.sort(gaps[gaps > rounding * sample[1:]])
    return gaps[(len(gaps) - 1) // 2] if len(gaps) else np.inf


FLOAT64 = Tolerance(relative=1e-10, unit=4 * 2.0**-52, shared=2.0**-26)
FLOAT32 = Tolerance(relative=2.0**-16, unit=4 * 2.0**-23, shared=2.0**-11)


def center_floor(floor: Any, size: Any) -> Any:
    """The floor of a mean of `size` points: each addition rounds, and so may printing it to 15 digits."""
    return floor * (6 + size / 16)


def read_rounding(rounding: Any) -> Any:
    """How far printing may have moved a value. Infinity leaves the value unjudged, on purpose."""
    if not np.greater_equal(rounding, 0).all():
        raise InputError(f"rounding must be a number from 0 up, not {rounding!r}")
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
    """Examine the clauses, and blame `precision` for a failure that lost digits would explain."""
    verdict = Verdict.of(clauses(tolerance))
    if not verdict.failed:
        stated = precision.holds(precision=("float32",)) if tolerance is FLOAT32 else precision.holds()
        return Verdict.of([verdict, stated])
    forgiving = Verdict.of(clauses(tolerance.blurred))
    if forgiving.failed:
        return forgiving
    return Verdict.of([forgiving, Verdict("fail", precision, verdict.witness)])
