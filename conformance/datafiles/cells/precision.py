"""How far printing may have moved some numbers, judging by the digits that it left."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from ....spec.core.arrays import Floats, Integers
from .numerals import exact_value

# Up to so many numbers, of so many significant digits, each may have been rounded in its own way.
COUNT_BY_HAND, DIGITS_BY_HAND = 30, 5
MANY = 10  # heights, from which a program is assumed to have printed them
FULL = 15  # beyond this, digits come from binary fractions and not from the number meant


class Printing(NamedTuple):
    rounding: Floats  # of each number
    coarsest: float  # of any, if one program printed them all
    digits: int  # the most significant digits that any has
    decimals: int  # the most decimals that any has
    longest: int  # how many different numbers need all those digits or decimals


def printing_of(cells: Sequence[Any], values: Floats) -> Printing:
    """Programs drop trailing zeros, so the 2 beside 3.162278 is 2.000000.

    One format serves all the numbers: so many decimals, or so many significant digits.
    """
    is_exact = ~np.isnan([exact_value(cell) for cell in cells])
    values = np.where(is_exact, 0.0, values)
    needed = np.array([_needed_decimals(value) for value in values.tolist()])
    decimals = np.where(is_exact, 0, [*map(_shown_decimals, cells, needed.tolist())])
    magnitudes = np.floor(np.log10(np.abs(values), out=np.full(len(values), -np.inf), where=values != 0))
    digits = int((magnitudes + 1 + decimals).max(initial=0))
    kept = np.minimum(decimals.max(), digits - 1 - magnitudes)
    is_by_hand = digits <= DIGITS_BY_HAND and len(values) <= COUNT_BY_HAND
    own = np.where(values % 1 != 0, decimals, kept) if is_by_hand else kept
    return Printing(
        np.where(is_exact, 0.0, half_unit(own)),
        float(half_unit(kept.min())),
        digits,
        int(decimals.max()),
        len(np.unique(values[needed >= kept])),
    )


class Heights(NamedTuple):
    values: Floats
    rounding: Floats  # of each; infinite if the file gives no heights
    decimals: int | None = None  # the most that any shows, unless all are exact forms such as √2

    def of_rows(self, rows: Integers) -> "Heights":
        return self._replace(values=self.values[rows], rounding=self.rounding[rows])

    @property
    def are_given(self) -> bool:
        return bool(np.isfinite(self.rounding).all())


def no_heights(count: int) -> Heights:
    return Heights(np.zeros(count), np.full(count, np.inf))


def heights_of(cells: Sequence[Any], values: Floats, decimals: int | None) -> Heights:
    """`decimals` is the user's word. Else short numbers are exact: single linkage's 2 is no rounded 2.5."""
    printing, are_many = printing_of(cells, values), len(values) >= MANY
    if printing.decimals <= 0:
        is_rounded = np.median(values) >= (10 if are_many else 1000)
    else:
        is_rounded = printing.digits >= (1 if are_many else 2)
    rounding = printing.rounding if is_rounded else np.zeros(len(values))
    if decimals is not None:
        rounding = np.full(len(values), half_unit(decimals))
    return Heights(values, rounding, max(0, printing.decimals) if printing.digits else None)


def half_unit(decimals: Any) -> Any:
    return 0.5 * 10.0 ** -np.clip(decimals, -300, 300)


def _needed_decimals(value: float) -> int:
    mantissa, _, exponent = np.format_float_scientific(value, trim="-").partition("e")
    return max(0, len(mantissa.partition(".")[2]) - int(exponent))


def _shown_decimals(cell: Any, needed: int) -> int:
    """The text may show trailing zeros."""
    written = re.search(r"(?:[.,](\d*))?(?:[eE]([-+]?\d{1,3}))?$", cell) if isinstance(cell, str) else None
    if written is None or len(written[1] or "") > FULL:
        return needed
    shown = len(written[1] or "") - int(written[2] or 0)
    return shown if written[2] else max(shown, needed)
