"""Numbers as English and French write them: 1,234.5 and 1 234,5."""

import math
import re
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from ....spec.core.arrays import Floats
from ....spec.core.wording import Sentence
from ..errors import ReadError

MARKS = {"point": ".", "comma": ","}
SPACES = " \u00a0\u202f\u2009'’"
PLAIN = str.maketrans("−–", "--", SPACES)


def _numeral(mark: str, groups: str) -> re.Pattern[str]:
    whole = rf"(\d+|[1-9]\d{{0,2}}([{groups}{SPACES}]\d{{3}})+)"
    return re.compile(rf"[-+−–]?({whole}([{mark}]\d*)?|[{mark}]\d+)([eE][-+]?\d+)?")


NUMERALS = {".": _numeral(".", ","), ",": _numeral(",", ".")}
EXACT = re.compile(
    r"(?=.*[√s/])(?P<factor>\d+)?\*?((√|sqrt)\(?(?P<square>\d+(\.\d+)?)\)?)?(/(?P<divisor>[1-9]\d*))?"
)


def exact_value(cell: Any) -> float:
    """The value of 1/3, √2 or 3·sqrt(2)/2, as pencil and paper give it. NaN for anything else."""
    form = EXACT.fullmatch(cell.replace(" ", "").replace("·", "*")) if isinstance(cell, str) else None
    if form is None or not (form["factor"] or form["square"]) or len(cell) > 40:
        return math.nan
    return float(form["factor"] or 1) * math.sqrt(float(form["square"] or 1)) / float(form["divisor"] or 1)


def read_numerals(
    cells: Sequence[Any], decimal: str | None, is_french: bool, place: Callable[[int], Sentence | str]
) -> tuple[Floats, bool]:
    """The value of each cell, or NaN, and whether decimal commas were met.

    `is_french` says that the file's layout leads one to expect them.
    """
    values = np.fromiter(map(_plain, cells), float, len(cells))
    possible = _possible_marks(cells, values, decimal)
    proven = {marks for marks in possible.values() if len(marks) == 1}
    usual = MARKS[decimal] if decimal else _usual_mark(proven, is_french)
    has_commas = False
    for i, marks in possible.items():
        mark = marks if len(marks) == 1 else usual
        if not decimal and len(marks) == 2 and any(other != mark and other in cells[i] for other in marks):
            raise ReadError(
                "{place}: {cell} may hold decimals or thousands. "
                "Say which mark is the decimal one, with --decimal point or --decimal comma",
                place=place(i),
                cell=cells[i],
            )
        has_commas |= mark == "," and mark in cells[i]
        values[i] = float(
            cells[i].translate(PLAIN).replace("," if mark == "." else ".", "").replace(",", ".")
        )
    values[np.isinf(values)] = np.nan
    return values, has_commas


def _possible_marks(cells: Sequence[Any], values: Floats, decimal: str | None) -> dict[int, str]:
    """The cells whose value depends on the decimal mark, and the marks that each allows."""
    possible = {i: marks for i in np.flatnonzero(np.isnan(values)).tolist() if (marks := _marks(cells[i]))}
    if decimal == "comma" or any("," in cells[i] for i in possible):  # then 1.234 may not be what it seems
        pointed = (i for i, cell in enumerate(cells) if isinstance(cell, str) and "." in cell)
        possible |= {i: marks for i in pointed if (marks := _marks(cells[i]))}
    return possible


def _plain(cell: Any) -> float:
    try:
        is_word = isinstance(cell, str) and (not cell or cell[0].isalpha() or "," in cell or "_" in cell)
        return math.nan if is_word else float(cell)
    except ValueError:
        return math.nan


def _marks(cell: Any) -> str:
    """The decimal marks under which this is a number."""
    if not isinstance(cell, str) or not cell or cell[0].isalpha():
        return ""
    return "." * bool(NUMERALS["."].fullmatch(cell)) + "," * bool(NUMERALS[","].fullmatch(cell))


def _usual_mark(proven: set[str], is_french: bool) -> str:
    if len(proven) == 1:
        return next(iter(proven))
    return "," if is_french and not proven else "."
