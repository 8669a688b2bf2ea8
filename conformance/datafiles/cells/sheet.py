"""The cells of a file, whatever kind of file it was."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ....spec.core.arrays import Booleans, Floats, Integers
from ....spec.core.wording import Sentence
from ..errors import ReadError
from .limits import limit_cells
from .numerals import exact_value, read_numerals
from .text import listed, text_of


@dataclass(frozen=True)
class Format:
    """What the user says of a file. None leaves it to the reader."""

    separator: str | None = None
    decimal: str | None = None
    header: int | None = None  # its row, or 0 if there is none


@dataclass(frozen=True)
class Sheet:
    """The rows and columns of a file that hold something."""

    name: str
    cells: Any  # rows × columns of text or floats, with "" for an empty cell
    values: Floats  # NaN where a cell is no finite number
    filled: Booleans
    rows: Integers  # their numbers in the file, from 1
    columns: Integers
    notes: tuple[Sentence, ...] = ()
    is_quoted: bool = False  # as R writes

    @property
    def is_array(self) -> bool:
        return self.cells.dtype != object

    @property
    def is_number(self) -> Booleans:
        return ~np.isnan(self.values)

    def texts(self, row: int) -> list[str]:
        """The filled cells of a row."""
        return [text_of(cell) for cell in self.cells[row][self.filled[row]]]

    def part(self, rows: Any = slice(None), columns: Any = slice(None)) -> "Sheet":
        return replace(
            self,
            cells=self.cells[rows][:, columns],
            values=self.values[rows][:, columns],
            filled=self.filled[rows][:, columns],
            rows=self.rows[rows],
            columns=self.columns[columns],
        )

    def as_column(self) -> "Sheet":
        """Its filled cells, row after row, in one column."""
        return replace(
            self,
            cells=self.cells[self.filled][:, None],
            values=self.values[self.filled][:, None],
            filled=self.filled[self.filled][:, None],
            rows=self.rows.repeat(self.filled.sum(axis=1)),
            columns=self.columns[:1],
        )

    def with_exact_values(self) -> "Sheet":
        """Read 1/3 and √2 too. Among coordinates, 1/3 could be a date."""
        is_text = ~self.is_number & self.filled
        if not is_text.any():
            return self
        values = self.values.copy()
        values[is_text] = [exact_value(cell) for cell in self.cells[is_text]]
        return replace(self, values=values)

    def noting(self, *notes: Sentence) -> "Sheet":
        return replace(self, notes=self.notes + notes)

    def below(self, titles: int) -> "Sheet":
        """The sheet without its first rows, which are named in the notes."""
        notes = [
            Sentence(
                "row {row} is left out as a title: {text}",
                row=self.rows[row],
                text=" ".join(self.texts(row))[:60],
            )
            for row in range(titles)
        ]
        return self.part(slice(titles, None)).noting(*notes)

    def place(self, row: int, column: int | None = None) -> Sentence:
        if column is None:
            return Sentence("{source}, row {row}", source=self.name, row=self.rows[row])
        return _place(self.name, self.rows[row], self.columns[column])

    def not_a_number(self, row: int, column: int, title: str = "") -> ReadError:
        place, text = self.place(row, column), text_of(self.cells[row, column])[:40]
        at = int(self.rows[row]), int(self.columns[column])
        if title:
            place = Sentence("{place} ({title})", place=place, title=title)
        if not text:
            return ReadError("{place}: the cell is empty", at, place=place)
        return ReadError("{place}: {cell} is not a number", at, place=place, cell=repr(text))


def sheet_of(
    name: str,
    numbered_rows: Iterable[tuple[int, list[Any]]],
    decimal: str | None,
    is_french: bool = False,
) -> Sheet:
    numbers, rows, empty, width = [], [], [], 0
    for number, row in numbered_rows:
        if row.count("") < len(row):
            numbers.append(number)
            rows.append(row)
            width = max(width, len(row))
            limit_cells(name, len(rows) * width)
        elif rows:
            empty.append(number)
    if not rows:
        raise ReadError("{source} is empty", source=name)
    cells = [cell for row in rows for cell in row + [""] * (width - len(row))]
    values, has_commas = read_numerals(
        cells, decimal, is_french, lambda i: _place(name, numbers[i // width], i % width + 1)
    )
    grid = np.array(cells, dtype=object).reshape(-1, width)
    sheet = Sheet(
        name, grid, values.reshape(-1, width), grid != "", np.array(numbers), np.arange(1, width + 1)
    )
    sheet = sheet.part(columns=sheet.filled.any(axis=0))
    if gaps := [str(number) for number in empty if number < numbers[-1]]:
        sheet = sheet.noting(Sentence("empty rows: {rows}", rows=listed(gaps, 5)))
    return sheet.noting(Sentence("decimal commas")) if has_commas else sheet


def _place(source: str, row: int, column: int) -> Sentence:
    return Sentence("{source}, row {row}, column {column}", source=source, row=row, column=column)
