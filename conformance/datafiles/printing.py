"""How far printing may have moved some numbers, judging by the digits that it left."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from ...spec.core.arrays import Floats
from .numerals import exact_value

# Up to so many numbers, of so many significant digits, each may have been rounded in its own way.
COUNT_BY_HAND, DIGITS_BY_HAND = 30, 5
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
        np.where(is_exact, 0.0, _half_unit(own)),
        float(_half_unit(kept.min())),
        digits,
        int(decimals.max()),
        len(np.unique(values[needed >= kept])),
    )


def _half_unit(decimals: Any) -> Any:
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
