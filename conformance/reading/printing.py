"""How far printing may have moved some numbers, judging by the digits that it left."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from ...spec.arrays import Floats

BY_HAND = 5  # significant digits, up to which each number may have been rounded in its own way
FULL = 15  # beyond this, digits come from binary fractions and not from the number meant


class Printing(NamedTuple):
    rounding: Floats  # of each number
    coarsest: float  # of any, if one program printed them all
    digits: int  # the most significant digits that any has
    decimals: int  # the most decimals that any has


def printing_of(cells: Sequence[Any], values: Floats) -> Printing:
    """Programs drop trailing zeros, so the 2 beside 3.162278 is 2.000000.

    One format serves all the numbers: so many decimals, or so many significant digits.
    """
    decimals = np.array([_decimals(cell, value) for cell, value in zip(cells, values.tolist(), strict=True)])
    magnitudes = np.floor(np.log10(np.abs(values), out=np.full(len(values), -np.inf), where=values != 0))
    digits = int((magnitudes + 1 + decimals).max(initial=0))
    kept = np.minimum(decimals.max(), digits - 1 - magnitudes)
    own = np.where(values % 1 != 0, decimals, kept) if digits <= BY_HAND else kept
    return Printing(_half_unit(own), float(_half_unit(kept.min())), digits, int(decimals.max()))


def _half_unit(decimals: Any) -> Any:
    return 0.5 * 10.0 ** -np.clip(decimals, -300, 300)


def _decimals(cell: Any, value: float) -> int:
    """The fewest decimals that give the value, or more if the text shows trailing zeros."""
    mantissa, _, exponent = np.format_float_scientific(value, trim="-").partition("e")
    needed = max(0, len(mantissa.partition(".")[2]) - int(exponent))
    written = re.search(r"(?:[.,](\d*))?(?:[eE]([-+]?\d{1,3}))?$", cell) if isinstance(cell, str) else None
    if written is None or len(written[1] or "") > FULL:
        return needed
    shown = len(written[1] or "") - int(written[2] or 0)
    return shown if written[2] else max(shown, needed)
