"""From values to places in a drawing, with round values to read them by."""

import math
from typing import Any, NamedTuple

import numpy as np

from .drawing import FAINT, LETTER, WIDTH, Drawing, line, move

Ticks = list[tuple[float, str]]


class Axis(NamedTuple):
    """Puts the value `low` at `start`, and `high` at `end`."""

    low: float
    high: float
    start: float
    end: float

    def place(self, values: Any) -> Any:
        # Halves, since the span of the largest floats would overflow.
        span = self.high / 2 - self.low / 2
        share = (values / 2 - self.low / 2) / span if span else np.full_like(values, 0.5, dtype=float)
        return self.start + share * (self.end - self.start)

    def draw_across(self, drawing: Drawing, ticks: Ticks, top: float, bottom: float) -> None:
        """Label a horizontal axis, with as many ticks as there is room for."""
        free_from = 0.0
        for value, label in ticks:
            at, half = self.place(value), LETTER * len(label) / 2
            x = min(at, WIDTH - half)
            if x - half >= free_from:
                drawing.path(move(at, top) + line(at, bottom + 4), FAINT)
                drawing.number(x, bottom + 13, label)
                free_from = x + half + 6

    def draw_upright(self, drawing: Drawing, ticks: Ticks, left: float, right: float) -> None:
        for value, label in ticks:
            y = self.place(value)
            drawing.path(move(left - 4, y) + line(right, y), FAINT)
            drawing.number(left - 7, y, label, "end")


def round_ticks(low: float, high: float, least_step: float = 0.0) -> Ticks:
    """Some multiples of 1, 2 or 5 times a power of ten, with the digits that tell them apart."""
    rough = max(high / 7 - low / 7, least_step)
    if rough <= max(1e-300, 1e-15 * abs(low)):
        return [(low, f"{low:.6g}")]
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(factor * power for factor in (1, 2, 5, 10) if factor * power >= rough)
    values = [multiple * step for multiple in range(math.ceil(low / step), math.floor(high / step) + 1)]
    digits = max(6, math.ceil(math.log10(max(abs(low), abs(high), step) / step)) + 1)
    return [(value, f"{value:.{digits}g}") for value in values]


def room_for(ticks: Ticks) -> float:
    """The margin that the labels of an upright axis need."""
    return 12 + LETTER * max((len(label) for _, label in ticks), default=0)
