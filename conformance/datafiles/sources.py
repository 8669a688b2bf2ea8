"""From a text file, a workbook or a NumPy array to a sheet of cells."""

import csv
import re
import tokenize
import zipfile
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from ...spec.core.arrays import first
from ...spec.core.wording import Sentence
from ...spec.fast.memory import capacity
from .errors import ReadError
from .printouts import printout_of
from .separators import SEPARATORS, separator_of, split, undecorated
from .sheets import ENCODINGS, Format, Sheet, limit_cells, sheet_of
from .words import listed, text_of

MOST_BYTES = 400_000_000  # of text, or of a workbook once unpacked
MOST_ARRAY_CELLS = 400_000_000
ARRAY_COPIES = 4  # held at once, while an array is read and checked
# What NumPy and pandas print in place of the values that they skip.
ELLIPSIS = re.compile(r"(?m)[\d.],? +\.\.\.,? +[-\d]|^[ .]*\.\.\.[ .,]*$")
WORKBOOK = re.compile(r"(?i)(.+\.(?:xlsx|xlsm|xls|ods))(?::(.+))?")


def read_sheet(source: str, form: Format | None = None) -> Sheet:
    """Read a text file, a .npy array, or a workbook, whose sheet may be named as in `book.xlsx:Marks`."""
    form, content = form or Format(), read_content(source, form)
    return content if isinstance(content, Sheet) else sheet_of_text(text_of(source), content, form)


def read_content(source: str, form: Format | None = None) -> Sheet | str:
    """The cells of a workbook or an array, or else the text of the file."""
    name, workbook = text_of(source), WORKBOOK.fullmatch(source)
    path = Path(workbook[1] if workbook else source)
    if not path.exists():
        raise ReadError("{source}: No such file", source=text_of(str(path)))
    try:
        if workbook:
            return _read_workbook(path, name, workbook[2], form or Format())
        return _read_array(path, name) if path.suffix.lower() == ".npy" else _read_text(path, name)
    except OSError as error:
        raise ReadError("{source} cannot be opened: {reason}", source=name, reason=error.strerror) from None
    except MemoryError:
        raise _too_large(name) from None


def sheet_of_text(name: str, text: str, form: Format) -> Sheet:
    text = undecorated(text)
    if ("..." in text and ELLIPSIS.search(text)) or "[ reached " in text:
        raise ReadError("{source} was cut short when it was printed: save all its values", source=name)
    separator = SEPARATORS[form.separator] if form.separator else separator_of(text, form.decimal)
    cell_ends = [f"{digit} " for digit in range(10)] if separator == " " else [separator or ","]
    limit_cells(name, sum(map(text.count, [*cell_ends, "\n"])))
    try:
        if printout := printout_of(text):
            sheet = sheet_of(name, printout.rows, form.decimal).noting(printout.layout)
            sheet.values[:, np.isin(sheet.columns - 1, printout.word_columns)] = np.nan
            return sheet
        if separator is None:
            raise ReadError(
                "{source}: the commas may separate two columns, or be decimal commas. "
                "Give --separator comma or --decimal comma",
                source=name,
            )
        sheet = sheet_of(name, split(name, text, separator), form.decimal, is_french=separator == ";")
    except csv.Error:
        raise ReadError("{source} has a quote left open, or a cell far too long", source=name) from None
    return replace(sheet, is_quoted=text.startswith('"'))


def _read_text(path: Path, name: str) -> str:
    from bs4 import UnicodeDammit

    with path.open("rb") as file:
        _limit_bytes(name, path.stat().st_size)
        data = file.read(MOST_BYTES + 1)
    _limit_bytes(name, len(data))  # a pipe has no size beforehand
    text = UnicodeDammit(data, user_encodings=ENCODINGS).unicode_markup if data else ""
    if text is None or data.startswith((b"PK\3\4", b"\x93NUMPY", b"%PDF", b"\x1f\x8b")):
        raise ReadError(
            "{source} is not text in UTF-8, UTF-16 or Windows-1252: save it as CSV, .xlsx or .npy",
            source=name,
        )
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _read_workbook(path: Path, name: str, title: str | None, form: Format) -> Sheet:
    sheets = _worksheets(path, title)
    tables = [each for each, rows in sheets.items() if sum(map(_has_number, rows[:100])) > 1]
    if len(tables) > 1:
        raise ReadError(
            "{source} has the sheets {titles}: name one, as in {example}",
            source=name,
            titles=listed([*map(repr, tables)]),
            example=repr(f"{name}:{tables[0]}"),
        )
    title = tables[0] if tables else max(sheets, key=lambda each: len(sheets[each]))
    rows = (
        [cell if type(cell) in (int, float) else str(cell).strip() for cell in row] for row in sheets[title]
    )
    sheet = sheet_of(name, enumerate(rows, start=1), form.decimal)
    return sheet.noting(Sentence("sheet {title}", title=text_of(title)))


def _worksheets(path: Path, title: str | None) -> dict[str, list[list[Any]]]:
    """The one with this title, or else all of them."""
    from python_calamine import CalamineError, CalamineWorkbook

    name = text_of(str(path))
    try:
        _limit_workbook(path, name)
        book = CalamineWorkbook.from_path(path)
        if title is not None and title not in book.sheet_names:
            titles = listed([*map(repr, book.sheet_names)])
            raise ReadError(
                "{source} has no sheet {title}, but {titles}", source=name, title=repr(title), titles=titles
            )
        return {
            each: book.get_sheet_by_name(each, load_merged_cells=False).to_python(skip_empty_area=False)
            for each in ([title] if title else book.sheet_names)
        }
    except (CalamineError, zipfile.BadZipFile):
        raise ReadError("{source} is not a workbook, or is damaged or locked", source=name) from None


def _has_number(row: list[Any]) -> bool:
    return any(re.fullmatch(r"[-+\d.,e]+", str(cell)) for cell in row)


def _limit_workbook(path: Path, name: str) -> None:
    """A sheet is loaded as one rectangle, which a single stray cell can make enormous."""
    if not zipfile.is_zipfile(path):
        return
    with zipfile.ZipFile(path) as archive:
        _limit_bytes(name, sum(entry.file_size for entry in archive.infolist()))
        for entry in archive.namelist():
            with archive.open(entry) as part:
                if corner := re.search(rb'<dimension ref="\w+:([A-Z]+)(\d+)', part.read(4096)):
                    width = sum(26**i * (letter - 64) for i, letter in enumerate(corner[1][::-1]))
                    limit_cells(name, width * int(corner[2]))


def _read_array(path: Path, name: str) -> Sheet:
    try:
        with np.errstate(over="ignore"):  # a damaged header may announce any size
            array = np.lib.format.open_memmap(path, mode="r")
    except (ValueError, EOFError, OverflowError, SyntaxError, tokenize.TokenError):
        raise ReadError("{source} is not a NumPy array of numbers, or is cut short", source=name) from None
    if array.dtype.kind not in "iufb" or array.ndim not in (1, 2) or not array.size:
        raise ReadError(
            "{source} holds {kind} in the shape {shape}, not rows of numbers",
            source=name,
            kind=str(array.dtype),
            shape=str(array.shape),
        )
    if array.size > MOST_ARRAY_CELLS or 8 * array.size * ARRAY_COPIES > capacity():
        raise _too_large(name)
    values = np.array(array, dtype=float).reshape(len(array), -1)
    rows, columns = (np.arange(1, size + 1) for size in values.shape)
    sheet = Sheet(name, values, values, np.ones(values.shape, dtype=bool), rows, columns)
    if at := first(~np.isfinite(values)):
        raise sheet.not_a_number(at[0], at[1])
    return sheet


def _too_large(name: str) -> ReadError:
    return ReadError("{source} is too large: it is past the limit, or does not fit in memory", source=name)


def _limit_bytes(name: str, count: int) -> None:
    if count > MOST_BYTES:
        raise ReadError(
            "{source} holds more than {most} MB, which is the limit", source=name, most=MOST_BYTES / 1e6
        )
