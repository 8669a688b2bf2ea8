"""Ordinary CSV with a header: written so that a spreadsheet opens it safely, and read as one saves it."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from ..spec import InputError

MOST_BYTES = 50 << 20
SEPARATORS = ",;\t"
HEADER_WITHIN = 20  # rows, as a title may come first
WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def as_csv(rows: Iterable[Sequence[Any]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()


def as_text(cell: str) -> str:
    """Keep a spreadsheet from running a cell as a formula. For text only: it would spoil −1."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) or cell[:1] in ("\t", "\r") else cell


def as_mark(cell: str) -> float | None:
    """A number from 0 up, with a decimal point or a decimal comma. None for any other text."""
    text = cell.strip().replace(",", ".")
    return float(text) if re.fullmatch(r"(\d{1,9}(\.\d*)?|\.\d+)(E[+-]\d\d)?", text) else None


class Row(NamedTuple):
    place: str  # its file and line, for a message
    cells: list[str]


@dataclass(frozen=True)
class Table:
    header: list[str]
    rows: list[Row]  # none is empty, and each is as long as the header
    separator: str = ","


def read_csv(path: Path, is_header: Callable[[list[str]], bool], expected: str) -> Table:
    """The separator is the one that gives a header. `expected` describes that header, for the error."""
    text = _text(path)
    if not text.strip():
        return Table([], [])
    for separator in SEPARATORS:
        lines = text.split("\n", HEADER_WITHIN)[:HEADER_WITHIN]
        for at, line in enumerate(lines):
            header = [title.strip() for title in next(_reader(line, separator, strict=False), [])]
            if is_header(header):
                return Table(header, list(_rows(path, text, separator, at + 1, len(header))), separator)
    raise InputError(f"{path} has no header with {expected}")


def _text(path: Path) -> str:
    from bs4 import UnicodeDammit

    if path.stat().st_size > MOST_BYTES:
        raise InputError(f"{path} has more than {MOST_BYTES >> 20} MB: is it the right file?")
    content = path.read_bytes()
    if content.startswith(WORKBOOKS):
        raise InputError(f"{path} is a workbook or an archive: save it as CSV")
    text = UnicodeDammit(content or b"\n", user_encodings=["utf-8", "windows-1252"]).unicode_markup
    return re.sub(r"\r\n?", "\n", text or "")


def _reader(text: str, separator: str, strict: bool) -> Any:
    csv.field_size_limit(MOST_BYTES)  # Moodle puts a student's whole online text in one cell
    return csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict)


def _rows(path: Path, text: str, separator: str, header_line: int, width: int) -> Iterator[Row]:
    reader = _reader("".join(text.split("\n", header_line)[header_line:]), separator, strict=True)
    while True:
        place = f"{path}, line {header_line + reader.line_num + 1}"
        try:
            cells = [cell.strip() for cell in next(reader)]
        except StopIteration:
            return
        except csv.Error:
            raise InputError(f"{place}: a cell that opens with a quote must end with one") from None
        if any(cells[width:]):
            raise InputError(
                f"{place} has more cells than the header: put quotes around a cell that holds {separator!r}"
            )
        if any(cells):
            yield Row(place, (cells + [""] * width)[:width])
