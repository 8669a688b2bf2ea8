"""Telling the titles and the header of a sheet from its rows."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ....spec.core.arrays import Floats, first
from ....spec.core.wording import Sentence
from ..errors import ReadError
from .sheet import Sheet
from .text import listed, text_of
from .titles import CLASS, HEIGHT, IDENTIFIER, MISSING, is_title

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

    def labels(self, columns: Iterable[int] | None = None) -> str:
        return listed([self.label(column) for column in (range(self.width) if columns is None else columns)])

    def find(self, word: str) -> int:
        """The column with this title, or else this number."""
        if (column := self._called(word)) is None:
            raise ReadError(
                "{source} has no single column {word}: it has {columns}",
                source=self.body.name,
                word=repr(word),
                columns=self.labels(),
            )
        return column

    def find_range(self, word: str) -> range:
        """One column, or those from one to another, as in 2-5, 2:5 or maths-physics."""
        marks = re.finditer(r"[-:–]|\.\.", word) if self._called(word) is None else ()
        for mark in marks:
            start, end = self._called(word[: mark.start()]), self._called(word[mark.end() :])
            if start is not None and end is not None and start <= end:
                return range(start, end + 1)
        column = self.find(word)
        return range(column, column + 1)

    def _called(self, word: str) -> int | None:
        for name_of in (self.title, lambda c: self.title(c).casefold(), lambda c: str(self.body.columns[c])):
            found = [c for c in range(self.width) if name_of(c) in (text_of(word), text_of(word).casefold())]
            if len(found) == 1:
                return found[0]
        return None

    def texts(self, column: int) -> list[str]:
        return [text_of(cell) for cell in self.body.cells[:, column]]

    def numbers(self, columns: list[int]) -> Floats:
        values = self.body.values[:, columns]
        if at := first(np.isnan(values)):
            raise self.body.not_a_number(at[0], columns[at[1]], self.title(columns[at[1]]))
        return values


def split_header(sheet: Sheet, header: int | None = None, rows: int | None = None) -> Table:
    """`header` is the row that the user named. `rows` is the number expected, which settles a doubt."""
    if sheet.is_array or header == 0:
        return Table(sheet, None)
    if header is not None:
        if header not in sheet.rows:
            raise ReadError(
                "{source} has nothing in row {row}, which should be the header", source=sheet.name, row=header
            )
        return _under_header(sheet, int(np.searchsorted(sheet.rows, header)))
    if np.isnan(sheet.values).all():
        is_named = has_known_title(sheet.cells[0])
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
    row = max(block, key=lambda row: (filled[row].sum(), has_known_title(top.cells[row])))
    is_alone = filled[row, 0] and not filled[row, 1:].any()
    is_heading = is_alone and (
        filled.shape[1] > 2 or filled.shape[1] == 2 and not _has_row_names(sheet, row + 1)
    )
    return (row + 1, False) if is_heading else (row, True)


def has_known_title(cells: Any) -> bool:
    titles = [title for title in map(text_of, cells[:TOP]) if len(title) > 1]
    return any(is_title(words, title) for title in titles for words in (CLASS, HEIGHT, IDENTIFIER))


def _is_all_missing(cells: Any) -> bool:
    return all(MISSING.fullmatch(text_of(cell)) for cell in cells)


def _has_row_names(sheet: Sheet, start: int) -> bool:
    return (
        sheet.is_quoted
        or bool(np.isnan(sheet.values[start:, 0]).all())
        or counts_rows(sheet.values[start:, 0], 0, 1)
    )


def _has_numbers_for_titles(sheet: Sheet) -> bool:
    """After a corner that is no number: years, or the 0, 1, 2… that pandas gives to unnamed columns."""
    corner, numbers = text_of(sheet.cells[0, 0]), sheet.values[0][sheet.is_number[0]]
    is_over_names = not sheet.is_number[1:, 0].any()
    are_years = len(numbers) > 1 and (np.diff(numbers) > 0).all() and set(numbers) <= set(range(1900, 2101))
    if (is_title(IDENTIFIER, corner) and corner not in sheet.cells[1:TOP, 0]) or are_years:
        return True
    if not corner:
        return is_over_names or counts_rows(numbers, 0)
    return counts_rows(numbers, 0) and not is_over_names and not MISSING.fullmatch(corner)


def _under_numbers(sheet: Sheet, rows: int | None) -> Table:
    """The first row holds numbers, and may still be a header."""
    top = sheet.values[0]
    if np.isnan(top[0]):
        return _under_header(sheet, 0) if _has_numbers_for_titles(sheet) else Table(sheet, None)
    counted = [text_of(cell) for cell in sheet.cells[0][~np.isnan(top)]]
    if counted != [str(rank) for rank in range(len(counted))]:
        return Table(sheet, None)
    if rows is not None:
        return _under_header(sheet, 0) if len(sheet.rows) == rows + 1 else Table(sheet, None)
    are_floats = all("." in str(cell) for cell in sheet.cells[1:TOP, : len(counted)].flat)
    if len(top) > 1 and (are_floats or len(counted) < len(top)):
        return _under_header(sheet, 0)
    if len(top) > 2:
        raise ReadError(
            "{place}: 0, 1, 2… may be a header or a point. "
            "Give --header {row}, or --header 0 if there is none",
            place=sheet.place(0),
            row=sheet.rows[0],
        )
    doubt = Sentence("row {row} is read as data: if it is a header, give --header {row}", row=sheet.rows[0])
    return Table(sheet.noting(doubt), None, is_doubtful=True)


def _under_header(sheet: Sheet, row: int) -> Table:
    titles = [text_of(cell) for cell in sheet.cells[row]]
    body = sheet.below(row).part(slice(1, None))
    if not len(body.rows):
        raise ReadError("{source} has no rows under its header", source=sheet.name)
    if titles[0] and not titles[-1]:
        if (
            body.filled[:, -1].all()
            and all(titles[:-1])
            and _has_row_names(sheet, row + 1)
            and not is_title(IDENTIFIER, titles[0])
        ):
            titles = ["", *titles[:-1]]  # R and pandas print no title over the row names
        elif at := first(~np.isnan(body.values[:, -1])):
            raise ReadError(
                "{place}: this number is under no title. "
                "Complete the header, or quote the cells that hold a separator",
                place=body.place(at[0], -1),
            )
    header = Sentence("row {row} is the header", row=sheet.rows[row])
    return Table(replace(body, notes=(*body.notes, header)), titles)
