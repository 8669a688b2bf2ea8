"""Reading the teacher's own Moodle worksheet or Canvas gradebook, to fill it in."""

import re
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path

from ....reports.grading.record import Marksheet, number
from ....reports.spreadsheet import Row, Table, as_csv, as_text, read_csv
from ....spec import InputError
from ....spec.core.errors import suggestion
from ..assignment import Assignment
from ..names import column_of, plain

FILE_NAMES = {"moodle": "moodle-worksheet.csv", "canvas": "canvas-gradebook.csv"}
TITLES = {
    "participant": ("identifier", "identifiant"),
    "name": ("full name", "nom complet", "student", "etudiant", "student name", "nom de l etudiant"),
    "id": ("id",),
    "group": ("group", "groupe"),
    "grade": ("grade", "note"),
    "maximum": ("maximum grade", "note maximale"),
    "scale": ("scale", "bareme"),
    "section": ("section",),
    "comment": ("feedback comments", "feedback par commentaires", "commentaires de feedback"),
}
NO_DATE = "-"
CANVAS_ASSIGNMENT = re.compile(r"(.*)\s[(（]\d+[)）]")


@dataclass(frozen=True)
class Participant:
    """One student's row. A cell of a column that the file lacks is empty."""

    id: str
    name: str
    group: str
    grade: str
    comment: str


@dataclass(frozen=True)
class Gradebook:
    platform: str
    table: Table
    key: int  # the column of the platform's numbers
    grade: int
    maximum: float

    @property
    def file_name(self) -> str:
        return FILE_NAMES[self.platform]

    @property
    def column_title(self) -> str:
        return self.table.header[self.grade]

    @property
    def scope(self) -> str:
        """What its marks are for. Canvas adds a number to a column that we made, and Moodle has only one."""
        return CANVAS_ASSIGNMENT.sub(r"\1", self.column_title) if self.platform == "canvas" else self.platform

    @property
    def participants(self) -> list[Participant]:
        columns = [self.column("name"), self.column("group"), self.grade, self.column("comment")]
        return [
            Participant(id, *("" if at is None else row.cells[at] for at in columns))
            for row in self.table.rows
            if (id := _id(row.cells[self.key]))
        ]

    def column(self, meaning: str) -> int | None:
        return _column(self.table.header, meaning)

    def scaled(self, sheet: Marksheet) -> str:
        return number(round(sheet.total * self.maximum / sheet.out_of, 2))

    def filled(self, participants: list[Participant]) -> str:
        """The file with these grades and comments."""
        by_id = {each.id: each for each in participants}
        comment = self.column("comment")
        lines = [self.table.header]
        for row in self.table.rows:
            cells = [cell if cell == NO_DATE else as_text(cell) for cell in row.cells]
            if participant := by_id.get(_id(cells[self.key])):
                cells[self.grade] = participant.grade
                if comment is not None:
                    cells[comment] = participant.comment
            lines.append(cells)
        return as_csv(lines)


def read_gradebook(path: Path, assignment: Assignment, column: str | None) -> Gradebook:
    expected = "Moodle's column Identifier or Identifiant, nor with Canvas's columns ID and Section"
    table = read_csv(path, lambda header: _is_moodle(header) or _is_canvas(header), expected)
    if not table.header:
        raise InputError(f"{path} is empty")
    if _is_moodle(table.header):
        book = _moodle(path, table, assignment)
    else:
        book = _canvas(path, table, assignment, column)
    _refuse_repeats(book)
    return book


def _column(header: list[str], meaning: str) -> int | None:
    return column_of(header, *TITLES[meaning])


def _needed(path: Path, header: list[str], meaning: str) -> int:
    if (at := _column(header, meaning)) is None:
        raise InputError(f"{path} has no column {' or '.join(map(str.capitalize, TITLES[meaning]))}")
    return at


def _is_moodle(header: list[str]) -> bool:
    return _column(header, "participant") is not None


def _is_canvas(header: list[str]) -> bool:
    return _column(header, "id") is not None and _column(header, "section") is not None


def _id(cell: str) -> str:
    """Participant 12 in English, Participant12 in French, and 12 in Canvas."""
    return found[1] if (found := re.fullmatch(r"\D*([0-9]+)(\.0+)?", cell)) else ""


def _refuse_repeats(book: Gradebook) -> None:
    seen = set()
    for row in book.table.rows:
        if (id := _id(row.cells[book.key])) and id in seen:
            raise InputError(f"{row.place}: student number {id} has a row already")
        seen.add(id)


def _moodle(path: Path, table: Table, assignment: Assignment) -> Gradebook:
    key, grade = _needed(path, table.header, "participant"), _needed(path, table.header, "grade")
    at = _column(table.header, "maximum")
    if at is None and _column(table.header, "scale") is not None:
        raise InputError(f"{path} grades on a scale of words: set the assignment's grade type to points")
    stated = () if at is None else (_maximum(row, at) for row in table.rows if _id(row.cells[key]))
    return Gradebook("moodle", table, key, grade, next(filter(None, stated), assignment.marks))


def _canvas(path: Path, table: Table, assignment: Assignment, column: str | None) -> Gradebook:
    """Other assignments' columns are left out: importing them would undo marks given since the export."""
    key, grade = _needed(path, table.header, "id"), _needed(path, table.header, "section") + 1
    if key >= grade:
        raise InputError(f"{path}: Canvas needs the column ID before the column Section")
    ours = _canvas_column(path, table, key, assignment.title, column)
    header = [*table.header[:grade], assignment.title if ours is None else table.header[ours]]
    rows = [Row(place, [*cells[:grade], "" if ours is None else cells[ours]]) for place, cells in table.rows]
    # Above the students, the one row with a number is that of the points possible, in any language.
    above = takewhile(lambda row: not _id(row.cells[key]), rows)
    stated = (_maximum(row, grade) for row in above if re.search(r"\d", row.cells[grade]))
    return Gradebook("canvas", Table(header, rows), key, grade, next(stated, 0) or assignment.marks)


def _canvas_column(path: Path, table: Table, key: int, title: str, column: str | None) -> int | None:
    """The column named, that of our title, or the only one if it is empty. None if one must be added."""
    header = table.header
    offered = {at: found[1] for at, text in enumerate(header) if (found := CANVAS_ASSIGNMENT.fullmatch(text))}
    wanted = plain(column or title)
    named = [at for at, text in enumerate(header) if wanted in (plain(text), plain(offered.get(at, text)))]
    if len(named) == 1:
        return named[0]
    if not offered and not column:
        return None
    students = [row.cells for row in table.rows if _id(row.cells[key])]
    if len(offered) == 1 and not column and not any(cells[min(offered)] for cells in students):
        return min(offered)
    choices = [header[at] for at in named or offered] or header
    raise InputError(
        f"{path}: name the column of this assignment with --column: {suggestion(column, choices)}"
    )


def _maximum(row: Row, column: int) -> float:
    """The last point or comma is the decimal mark, as both platforms write two decimals."""
    digits = re.sub(r"\s|[.,](?=.*[.,])", "", row.cells[column]).replace(",", ".") or "0"
    if not re.fullmatch(r"\d+\.?\d*([eE]\+?\d\d?)?", digits):
        raise InputError(f"{row.place}: the maximum grade {row.cells[column]!r} is not a number")
    return float(digits)
