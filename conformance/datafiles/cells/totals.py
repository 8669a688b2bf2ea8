"""The rows that a spreadsheet adds under its points."""

import numpy as np

from ..errors import ReadError
from .sheet import Sheet
from .titles import EXTREMES, MAYBE_TOTALS, TOTALS, is_title


def refuse_totals(sheet: Sheet) -> None:
    row = len(sheet.rows) - 1
    while row > 0 and is_title(EXTREMES, _first_word(sheet, row)):
        row -= 1
    word = _first_word(sheet, row)
    is_totals = is_title(TOTALS, word) or (is_title(MAYBE_TOTALS, word) and _sums_up(sheet, row))
    if is_totals and len(sheet.columns) > 1 and (sheet.cells == word).sum() <= 2:
        raise ReadError("{place}: this row of totals is no point: delete it", place=sheet.place(row))


def _first_word(sheet: Sheet, row: int) -> str:
    return "".join(sheet.texts(row)[:1])


def _sums_up(sheet: Sheet, row: int) -> bool:
    """Is each of its numbers the sum or the mean of those above it? They may have been rounded."""
    numbers = sheet.part(slice(row + 1), sheet.is_number[row])
    above, last = numbers.values[:-1][numbers.is_number[:-1].all(axis=1)], numbers.values[-1]
    if len(above) < 2 or not len(last):
        return False
    return any(
        np.allclose(last, each, rtol=0.01, atol=0.5) for each in (above.sum(axis=0), above.mean(axis=0))
    )
