"""Which columns beside the coordinates hold names, labels or mere text."""

import re

import numpy as np

from ....spec.core.wording import Sentence
from ..cells.headers import TOP, Table, counts_rows
from ..cells.text import text_of
from ..cells.titles import AXIS, CLASS, IDENTIFIER, MISSING, NAME, YEAR, is_title

# Such a column holds measures. It is an error, since leaving it out would change every distance.
WITH_UNIT = re.compile(
    r"[-+−]?[€$£]\s?[\d.,\s]+|[-+−]?\d[\d.,\s]*([%€$£]|k€|°[CF]?|/\s?(10|20|100)|[kcm]?[mg]|ans|min)"
    r"|\([-+−\d.,; ]+[,;][-+−\d., ]+\)"
)
NAME_AND_NUMBER = re.compile(r"(.*[^\s:=])[\s:=]+\(?[-+−]?\d[\d.,]*")


def why_left_out(table: Table, column: int, is_alone: bool) -> Sentence | None:
    cells, values, title = table.body.cells[:, column], table.body.values[:, column], table.title(column)
    if table.body.is_array:
        return None
    numbers = values[~np.isnan(values)]
    if not len(numbers):
        written = [cell for cell in map(str, cells) if not MISSING.fullmatch(cell)]
        if not written:
            return Sentence("empty")
        could_be_axis = table.titles is None or is_title(AXIS, title)
        has_measures = all(map(WITH_UNIT.fullmatch, written)) or (could_be_axis and _end_in_measures(written))
        return None if has_measures else Sentence("text")
    if is_alone or ((numbers % 1).any() and not is_title(NAME, title)):
        return None
    if is_title(CLASS, title):
        return Sentence("labels")
    return Sentence("identifiers") if _identifies(table, column) else None


def _end_in_measures(cells: list[str]) -> bool:
    """In `Point 1` and `Point 2` the numbers tell the names apart. In `A: 2` and `B: 5` they do not."""
    names = {found[1] for cell in cells if (found := NAME_AND_NUMBER.fullmatch(cell[:200]))}
    return len(names) == len(cells) > 1


def _identifies(table: Table, column: int) -> bool:
    """By its title, by its place as an index, or as codes with leading zeros."""
    cells, title = table.body.cells[:, column], table.title(column)
    is_index = column == 0 and table.titles is not None and (not title or counts_points(table, column))
    has_leading_zeros = any(re.fullmatch(r"0\d+", str(cell)) for cell in cells[:TOP])
    return (
        is_title(IDENTIFIER, title) or is_index or (has_leading_zeros and len(set(cells)) == len(cells) > 3)
    )


def counts_points(table: Table, column: int) -> bool:
    """Does the column run 1, 2, 3… or 101, 102, 103… under a title that is not that of an axis?"""
    title = table.title(column)
    is_axis = is_title(AXIS, title) or (title.lower() == "x" and "y" in map(str.lower, table.titles or []))
    is_plain = all(text_of(cell).isdigit() for cell in table.body.cells[:TOP, column])
    values = table.body.values[:, column]
    could_be_measures = 1 < values[0] < 10_000 and values[0] % 100 != 1  # such as ages, or years
    return (
        is_plain and not (is_axis or could_be_measures) and len(values) > 3 and counts_rows(values, values[0])
    )


def may_identify(table: Table, column: int) -> bool:
    values = table.body.values[:, column]
    if table.body.is_array or is_title(AXIS, table.title(column)) or len(values) < 3 or (values % 1).any():
        return False
    is_serial = (np.diff(values) == 1).all() or (len(values) > 7 and (np.diff(values) > 0).all())
    is_serial = is_serial or is_title(YEAR, table.title(column))
    return bool(is_serial or (column == 0 and values.min() >= 10_000 and len(set(values)) == len(values)))


def name_column(table: Table, candidates: list[int]) -> int | None:
    """Words are better names than numbers. A column with repeats, such as a species, names nothing."""

    def is_fit(column: int) -> bool:
        cells, title = table.body.cells[:, column], table.title(column)
        if np.isnan(table.body.values[:, column]).all():
            return len(set(cells)) == len(cells) or (is_title(IDENTIFIER, title) and len(set(cells)) > 1)
        return (
            len(set(cells)) == len(cells)
            and not is_title(CLASS, title)
            and (column == 0 or is_title(IDENTIFIER, title))
        )

    return min(filter(is_fit, candidates), key=lambda c: not np.isnan(table.body.values[0, c]), default=None)
