"""From a file of any kind to its cells."""

import csv
import re
import zipfile
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NoReturn

import numpy as np

from ...spec.core.arrays import Booleans, Floats, Integers, first
from ...spec.core.space import InputError
from ...spec.core.wording import Sentence
from .numerals import exact_value, read_numerals
from .separators import SEPARATORS, separator_of, split, undecorated
from .words import TOTALS, means, text_of

MOST_BYTES = 400_000_000  # of text, or of a workbook once unpacked
MOST_CELLS = 17_000_000  # a named table of 4,000 objects
MOST_ARRAY_CELLS = 400_000_000
WORKBOOK = re.compile(r"(?i)(.+\.(?:xlsx|xlsm|xls|ods))(?::(.+))?")
ENCODINGS = ["utf-8", "windows-1252"]  # after any that a byte-order mark declares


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
    rows: Integers  # their numbers in the file, from 1
    columns: Integers
    notes: tuple[Sentence, ...] = ()
    is_quoted: bool = False  # as R writes

    @property
    def is_array(self) -> bool:
        return self.cells.dtype != object

    @property
    def filled(self) -> Booleans:
        return np.ones(self.cells.shape, dtype=bool) if self.is_array else self.cells != ""

    def part(self, rows: Any = slice(None), columns: Any = slice(None)) -> "Sheet":
        cells, values = self.cells[rows][:, columns], self.values[rows][:, columns]
        return replace(self, cells=cells, values=values, rows=self.rows[rows], columns=self.columns[columns])

    def as_column(self) -> "Sheet":
        """Its filled cells, row after row, in one column."""
        cells, values = self.cells[self.filled][:, None], self.values[self.filled][:, None]
        rows = self.rows.repeat(self.filled.sum(axis=1))
        return replace(self, cells=cells, values=values, rows=rows, columns=self.columns[:1])

    def with_exact_values(self) -> "Sheet":
        """Read 1/3 and √2 too. Among coordinates, 1/3 could be a date."""
        is_text = np.isnan(self.values) & self.filled
        if not is_text.any():
            return self
        values = self.values.copy()
        values[is_text] = [exact_value(cell) for cell in self.cells[is_text]]
        return replace(self, values=values)

    def noting(self, *notes: Sentence) -> "Sheet":
        return replace(self, notes=self.notes + notes)

    def below(self, titles: int) -> "Sheet":
        """The sheet without its first rows, which are named in the notes."""
        texts = (" ".join(filter(None, map(text_of, row)))[:60] for row in self.cells[:titles])
        notes = [
            Sentence("row {row} is left out as a title: {text}", row=row, text=text)
            for row, text in zip(self.rows, texts, strict=False)
        ]
        return self.part(slice(titles, None)).noting(*notes)

    def refuse_totals(self) -> None:
        word = next((cell for cell in self.cells[-1] if cell != ""), "")
        if (
            isinstance(word, str)
            and means(TOTALS, word)
            and len(self.columns) > 1
            and (self.cells == word).sum() <= 2
        ):
            raise InputError(f"{self.name}, row {self.rows[-1]}: this row of totals is no object: delete it")

    def refuse_cell(self, row: int, column: int, title: str = "", advice: str = "") -> NoReturn:
        text = text_of(self.cells[row, column])[:40]
        fault = f"{text!r} is not a number" if text else "the cell is empty"
        place = f"row {self.rows[row]}, column {self.columns[column]}" + (f" ({title})" if title else "")
        raise InputError(f"{self.name}, {place}: {fault}{advice}")


def read_sheet(source: str, form: Format | None = None) -> Sheet:
    """Read a text file, a .npy array, or a workbook, whose sheet may be named as in `book.xlsx:Marks`."""
    form, name = form or Format(), text_of(source)
    if workbook := WORKBOOK.fullmatch(source):
        title, rows = _read_workbook(Path(workbook[1]), workbook[2])
        sheet = _sheet(name, enumerate(rows, start=1), form.decimal, is_french=False)
        return sheet.noting(Sentence("sheet {title}", title=text_of(title)))
    if source.lower().endswith(".npy"):
        return _read_array(Path(source), name)
    text = undecorated(_read_text(Path(source), name))
    separator = SEPARATORS[form.separator] if form.separator else separator_of(text, form.decimal)
    if separator is None:
        raise InputError(
            f"{name}: the commas may separate two columns, or be decimal commas. "
            "Give --separator comma or --decimal comma"
        )
    cell_ends = [f"{digit} " for digit in range(10)] if separator == " " else [separator]
    _limit(name, sum(map(text.count, [*cell_ends, "\n"])), MOST_CELLS, "cells")
    try:
        sheet = _sheet(name, split(text, separator), form.decimal, is_french=separator == ";")
    except csv.Error as error:
        raise InputError(f"{name} has a quote left open: {error}") from None
    return replace(sheet, is_quoted=text.startswith('"'))


def _read_text(path: Path, name: str) -> str:
    from bs4 import UnicodeDammit

    with path.open("rb") as file:
        _limit(name, path.stat().st_size, MOST_BYTES, "bytes")
        data = file.read(MOST_BYTES + 1)
    _limit(name, len(data), MOST_BYTES, "bytes")  # a pipe has no size beforehand
    text = UnicodeDammit(data, user_encodings=ENCODINGS).unicode_markup
    if text is None or data.startswith((b"PK\3\4", b"\x93NUMPY", b"%PDF", b"\x1f\x8b")):
        raise InputError(
            f"{name} is not text in UTF-8, UTF-16 or Windows-1252: save it as CSV, .xlsx or .npy"
        )
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _read_workbook(path: Path, title: str | None) -> tuple[str, list[list[Any]]]:
    from python_calamine import CalamineError, CalamineWorkbook

    name = text_of(str(path))
    path.stat()  # a missing file is reported as such
    try:
        _limit_workbook(path, name)
        book = CalamineWorkbook.from_path(path)
        if title is not None and title not in book.sheet_names:
            raise InputError(f"{name} has no sheet {title!r}, but {', '.join(map(repr, book.sheet_names))}")
        sheets = {
            each: book.get_sheet_by_name(each, load_merged_cells=False).to_python(skip_empty_area=False)
            for each in ([title] if title else book.sheet_names)
        }
    except (CalamineError, zipfile.BadZipFile) as error:
        raise InputError(f"{name} is not a workbook that can be read: {error}") from None
    tables = [each for each, rows in sheets.items() if sum(map(_has_number, rows[:100])) > 1]
    if len(tables) > 1:
        raise InputError(
            f"{name} has the sheets {', '.join(map(repr, tables))}: name one, as in {f'{name}:{tables[0]}'!r}"
        )
    title = tables[0] if tables else max(sheets, key=lambda each: len(sheets[each]))
    return title, [
        [cell if type(cell) in (int, float) else str(cell).strip() for cell in row] for row in sheets[title]
    ]


def _has_number(row: list[Any]) -> bool:
    return any(re.fullmatch(r"[-+\d.,e]+", str(cell)) for cell in row)


def _limit_workbook(path: Path, name: str) -> None:
    """A sheet is loaded as one rectangle, which a single stray cell can make enormous."""
    if not zipfile.is_zipfile(path):
        return
    with zipfile.ZipFile(path) as archive:
        _limit(name, sum(entry.file_size for entry in archive.infolist()), MOST_BYTES, "bytes once unpacked")
        for entry in archive.namelist():
            with archive.open(entry) as part:
                if corner := re.search(rb'<dimension ref="\w+:([A-Z]+)(\d+)', part.read(4096)):
                    width = sum(26**i * (letter - 64) for i, letter in enumerate(corner[1][::-1]))
                    _limit(name, width * int(corner[2]), MOST_CELLS, "cells, counting the empty ones")


def _read_array(path: Path, name: str) -> Sheet:
    try:
        array = np.lib.format.open_memmap(path, mode="r")
    except (ValueError, EOFError) as error:
        raise InputError(f"{name} is not a NumPy array of numbers: {error}") from None
    if array.dtype.kind not in "iufb" or array.ndim not in (1, 2) or not array.size:
        raise InputError(f"{name} holds {array.dtype} in the shape {array.shape}, not rows of numbers")
    _limit(name, array.size, MOST_ARRAY_CELLS, "cells")
    values = np.array(array, dtype=float).reshape(len(array), -1)
    sheet = Sheet(name, values, values, np.arange(len(values)) + 1, np.arange(len(values.T)) + 1)
    if at := first(~np.isfinite(values)):
        sheet.refuse_cell(at[0], at[1])
    return sheet


def _sheet(
    name: str, numbered: Iterable[tuple[int, list[Any]]], decimal: str | None, is_french: bool
) -> Sheet:
    rows, empty, width = {}, [], 0
    for number, row in numbered:
        if row.count("") < len(row):
            rows[number], width = row, max(width, len(row))
            _limit(name, len(rows) * width, MOST_CELLS, "cells")
        elif rows:
            empty.append(number)
    if not rows:
        raise InputError(f"{name} is empty")
    numbers = np.array(list(rows))
    cells = [cell for row in rows.values() for cell in row + [""] * (width - len(row))]
    values, has_commas = read_numerals(
        cells, decimal, is_french, lambda i: f"{name}, row {numbers[i // width]}, column {i % width + 1}"
    )
    grid = np.array(cells, dtype=object).reshape(-1, width)
    sheet = Sheet(name, grid, values.reshape(-1, width), numbers, np.arange(1, width + 1))
    sheet = sheet.part(columns=sheet.filled.any(axis=0))
    if gaps := [str(number) for number in empty if number < numbers[-1]]:
        listed = ", ".join(gaps[:5]) + (f", … +{len(gaps) - 5}" if gaps[5:] else "")
        sheet = sheet.noting(Sentence("empty rows: {rows}", rows=listed))
    return sheet.noting(Sentence("decimal commas")) if has_commas else sheet


def _limit(name: str, count: int, most: int, unit: str) -> None:
    if count > most:
        raise InputError(f"{name} has more than {most:,} {unit}, which is the limit")
