"""From a text file, a workbook or a NumPy array to a sheet of cells."""

import csv
import re
from dataclasses import replace
from pathlib import Path

import numpy as np

from ..errors import ReadError
from .arrays import read_array
from .delimited import SEPARATORS, separator_of, split
from .limits import MOST_BYTES, limit_bytes, limit_cells, too_large
from .pasted import undecorated
from .printouts import printout_of
from .sheet import Format, Sheet, sheet_of
from .text import text_of
from .workbooks import read_workbook

# What NumPy and pandas print in place of the values that they skip.
ELLIPSIS = re.compile(r"(?m)[\d.],? +\.\.\.,? +[-\d]|^[ .]*\.\.\.[ .,]*$")
OTHER_LANGUAGES = re.compile(r'\s*(\\begin\{|(\[|\{\s*"[^"\n]*"\s*:)\s*\{\s*"[^"\n]*"\s*:)')
ENCODINGS = ["utf-8", "windows-1252"]  # after any that a byte-order mark declares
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
            return read_workbook(path, name, workbook[2], form or Format())
        return read_array(path, name) if path.suffix.lower() == ".npy" else _read_text(path, name)
    except OSError as error:
        raise ReadError("{source} cannot be opened: {reason}", source=name, reason=error.strerror) from None
    except MemoryError:
        raise too_large(name) from None


def sheet_of_text(name: str, text: str, form: Format) -> Sheet:
    text = undecorated(text)
    if ("..." in text and ELLIPSIS.search(text)) or "[ reached " in text:
        raise ReadError("{source} was cut short when it was printed: save all its values", source=name)
    if OTHER_LANGUAGES.match(text):
        raise ReadError("{source} is in JSON or LaTeX, which are not read: save it as CSV", source=name)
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
        limit_bytes(name, path.stat().st_size)
        data = file.read(MOST_BYTES + 1)
    limit_bytes(name, len(data))  # a pipe has no size beforehand
    text = UnicodeDammit(data, user_encodings=ENCODINGS).unicode_markup if data else ""
    if text is None or data.startswith((b"PK\3\4", b"\x93NUMPY", b"%PDF", b"\x1f\x8b")):
        raise ReadError(
            "{source} is not text in UTF-8, UTF-16 or Windows-1252: save it as CSV, .xlsx or .npy",
            source=name,
        )
    return text.replace("\r\n", "\n").replace("\r", "\n")
