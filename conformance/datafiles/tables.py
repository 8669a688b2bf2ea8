"""Telling the titles and the header of a sheet from its rows."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ...spec.core.arrays import Floats, first
from ...spec.core.space import InputError
from ...spec.core.wording import Sentence
from .sheets import Sheet
from .words import CLASS, HEIGHT, IDENTIFIER, MISSING, means, text_of

TOP = 40  # the rows among which a header is sought


@dataclass(frozen=True)
class Table:
    body: Sheet
    titles: list[str] | None  # one a column, if there is a header
    is_doubtful: bool = False  # the first row could have been pandas' header 0, 1, 2…

    @property
    def width(self) -> int:
        return len(self.body.columns)

    def title(self, column: int) -> str:
        return self.titles[column] if self.titles else ""

    def label(self, column: int) -> str:
        return self.title(column) or str(self.body.columns[column])

    def mention(self, column: int) -> str | Sentence:
        return self.title(column) or Sentence("column {number}", number=self.body.columns[column])

    def find(self, word: str) -> int:
        """The column with this title, or else this number."""
        for name_of in (self.title, lambda c: self.title(c).casefold(), lambda c: str(self.body.columns[c])):
            found = [c for c in range(self.width) if name_of(c) in (text_of(word), text_of(word).casefold())]
            if len(found) == 1:
                return found[0]
        known = ", ".join(map(self.label, range(min(self.width, 30))))
        raise InputError(f"{self.body.name} has no single column {word!r}: it has {known}")

    def numbers(self, columns: list[int], advice: str = "") -> Floats:
        values = self.body.values[:, columns]
        if at := first(np.isnan(values)):
            self.body.refuse_cell(at[0], columns[at[1]], self.title(columns[at[1]]), advice)
        return values


def read_table(sheet: Sheet, header: int | None = None, rows: int | None = None) -> Table:
    """`header` is the row that the user named. `rows` is the number expected, which settles a doubt."""
    if sheet.is_array or header == 0:
        return Table(sheet, None)
    if header is not None:
        if header not in sheet.rows:
            raise InputError(f"{sheet.name} has nothing in row {header}, which should be the header")
        return _under_header(sheet, int(np.searchsorted(sheet.rows, header)))
    if np.isnan(sheet.values).all():
        is_named = _has_known_title(sheet.cells[0])
        is_extra = len(sheet.rows) - 1 == rows and sheet.cells[0, -1] not in sheet.cells[1:, -1]
        return _under_header(sheet, 0) if is_named or is_extra else Table(sheet, None)
    start, is_header = _widest_text(sheet)
    if is_header:
        return _under_header(sheet, start)
    return _under_numbers(sheet.below(start), rows)


def counts_rows(values: Floats, *starts: int) -> bool:
    """Are these consecutive whole numbers, from one of `starts`?"""
    return bool(len(values) and values[0] in starts and (np.diff(values) == 1).all())


def _widest_text(sheet: Sheet) -> tuple[int, bool]:
    """The header among the rows of text above the numbers, or else the first row after the titles."""
    top = sheet.part(slice(TOP))
    numbers, filled = (~np.isnan(top.values)).sum(axis=1), top.filled
    fullest = int(np.argmax(numbers >= np.median(numbers[numbers > 0]))) if numbers.any() else 0
    texts = [row for row in range(fullest) if not numbers[row] and not _is_all_missing(top.cells[row])]
    if not texts:
        return 0, False
    # An empty row ends the titles, and the header is the widest row after it.
    block = [row for row in texts if top.rows[texts[-1]] - top.rows[row] == texts[-1] - row]
    row = max(block, key=lambda row: (filled[row].sum(), _has_known_title(top.cells[row])))
    is_alone = filled[row, 0] and not filled[row, 1:].any()
    is_title = is_alone and (
        filled.shape[1] > 2 or filled.shape[1] == 2 and not _has_row_names(sheet, row + 1)
    )
    return (row + 1, False) if is_title else (row, True)


def _has_known_title(cells: Any) -> bool:
    titles = [title for title in map(text_of, cells[:TOP]) if len(title) > 1]
    return any(means(words, title) for title in titles for words in (CLASS, HEIGHT, IDENTIFIER))


def _is_all_missing(cells: Any) -> bool:
    return all(MISSING.fullmatch(text_of(cell)) for cell in cells)


def _has_row_names(sheet: Sheet, start: int) -> bool:
    return (
        sheet.is_quoted
        or bool(np.isnan(sheet.values[start:, 0]).all())
        or counts_rows(sheet.values[start:, 0], 0, 1)
    )


def _under_numbers(sheet: Sheet, rows: int | None) -> Table:
    """A header may be made of numbers: years, or the 0, 1, 2… that pandas gives to unnamed columns."""
    corner, top = text_of(sheet.cells[0, 0]), sheet.values[0]
    numbers = top[~np.isnan(top)]
    is_over_names = np.isnan(sheet.values[1:, 0]).all()
    are_years = len(numbers) > 1 and (np.diff(numbers) > 0).all() and set(numbers) <= set(range(1900, 2101))
    if np.isnan(top[0]) and (
        means(IDENTIFIER, corner)
        or are_years
        or (counts_rows(numbers, 0) and (not corner or (not is_over_names and not MISSING.fullmatch(corner))))
        or (not corner and is_over_names)
    ):
        return _under_header(sheet, 0)
    counted = [text_of(cell) for cell in sheet.cells[0][~np.isnan(top)]]
    if np.isnan(top[0]) or counted != [str(rank) for rank in range(len(counted))]:
        return Table(sheet, None)
    if rows is not None:
        return _under_header(sheet, 0) if len(sheet.rows) == rows + 1 else Table(sheet, None)
    are_floats = all("." in str(cell) for cell in sheet.cells[1:TOP, : len(counted)].flat)
    if len(top) > 1 and (are_floats or len(counted) < len(top)):
        return _under_header(sheet, 0)
    if len(top) > 2:
        raise InputError(
            f"{sheet.name}, row {sheet.rows[0]}: 0, 1, 2… may be a header or a point. "
            f"Give --header {sheet.rows[0]}, or --header 0 if there is none"
        )
    doubt = Sentence("row {row} is read as data: if it is a header, give --header {row}", row=sheet.rows[0])
    return Table(sheet.noting(doubt), None, is_doubtful=True)


def _under_header(sheet: Sheet, row: int) -> Table:
    titles = [text_of(cell) for cell in sheet.cells[row]]
    body = sheet.below(row).part(slice(1, None))
    if not len(body.rows):
        raise InputError(f"{sheet.name} has no rows under its header")
    if titles[0] and not titles[-1]:
        if (
            body.filled[:, -1].all()
            and all(titles[:-1])
            and _has_row_names(sheet, row + 1)
            and not means(IDENTIFIER, titles[0])
        ):
            titles = ["", *titles[:-1]]  # R and pandas print no title over the row names
        elif at := first(~np.isnan(body.values[:, -1])):
            raise InputError(
                f"{sheet.name}, row {body.rows[at]}, column {body.columns[-1]}: this number "
                "is under no title. Complete the header, or quote the cells that hold a separator"
            )
    header = Sentence("row {row} is the header", row=sheet.rows[row])
    return Table(replace(body, notes=(*body.notes, header)), titles)
