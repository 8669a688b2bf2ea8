"""The cells of an Excel or OpenDocument workbook."""

import re
import zipfile
from pathlib import Path
from typing import Any

from ....spec.core.wording import Sentence
from ..errors import ReadError
from .limits import limit_bytes, limit_cells
from .sheet import Format, Sheet, sheet_of
from .text import listed, text_of


def read_workbook(path: Path, name: str, title: str | None, form: Format) -> Sheet:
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
        limit_bytes(name, sum(entry.file_size for entry in archive.infolist()))
        for entry in archive.namelist():
            with archive.open(entry) as part:
                if corner := re.search(rb'<dimension ref="\w+:([A-Z]+)(\d+)', part.read(4096)):
                    width = sum(26**i * (letter - 64) for i, letter in enumerate(corner[1][::-1]))
                    limit_cells(name, width * int(corner[2]))
