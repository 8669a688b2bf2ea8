"""Filling in the teacher's own Moodle worksheet or Canvas gradebook. Every other cell is left as it is."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from ....reports.document import Document
from ....reports.grading.record import Flag, Marksheet, number
from ....reports.spreadsheet import as_csv, as_text
from ....spec import InputError
from ....spec.core.conventions import suggestion
from ...datafiles import Format, read_sheet
from ..assignment import Assignment
from ..submissions.layouts import Student, Submission

MOST_BYTES = 50 << 20
TITLES = {
    "participant": ("identifier", "identifiant"),
    "name": ("full name", "nom complet", "student", "etudiant", "student name", "nom de l etudiant"),
    "id": ("id",),
    "group": ("group", "groupe"),
    "grade": ("grade", "note"),
    "maximum": ("maximum grade", "note maximale"),
    "scale": ("scale", "bareme"),
    "section": ("section",),
}
POINTS_POSSIBLE = {"points possible", "points possibles"}
CANVAS_ASSIGNMENT = re.compile(r"(.*) \(\d+\)")

Row = list[str]


def _plain(text: str) -> str:
    return " ".join(
        re.findall(r"[^\W_]+", re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text)))
    ).casefold()


def _in_any_order(name: str) -> str:
    return " ".join(sorted(_plain(name).split()))


def _id(cell: str) -> str:
    return found[1] if (found := re.search(r"(\d+)(\.0+)?$", cell)) else ""


def _column(header: Row, meaning: str) -> int | None:
    return next((at for at, title in enumerate(header) if _plain(title) in TITLES[meaning]), None)


@dataclass
class Gradebook:
    platform: str
    language: str
    rows: list[Row]  # from the header on
    key: int  # the column of the platform's numbers
    grade: int
    maximum: float
    places: dict[str, list[Row]]  # the rows of each submission, which are several for a group

    @property
    def file_name(self) -> str:
        return "moodle-worksheet.csv" if self.platform == "moodle" else "canvas-gradebook.csv"

    def students(self, submission: Submission) -> list[Student]:
        """Those whose work it is."""
        name = submission.student.name
        return [Student(name, self.platform, _id(row[self.key])) for row in self.places[submission.label]]

    def flagged(self, sheets: list[Marksheet]) -> list[Marksheet]:
        return [sheet.model_copy(update={"flags": [*sheet.flags, *self._flags(sheet)]}) for sheet in sheets]

    def _flags(self, sheet: Marksheet) -> Iterator[Flag]:
        document, rows = Document(self.language), self.places[sheet.student]
        if not rows:
            yield Flag(
                kind="unmatched", text=document.words("no single row of the gradebook is this student's")
            )
        if any(map(self._is_excused, rows)):
            yield Flag(kind="excused", text=document.words("the gradebook says excused, and that is kept"))

    def _is_excused(self, row: Row) -> bool:
        return _plain(row[self.grade]) == "ex"

    def filled(self, sheets: list[Marksheet]) -> str:
        """Both platforms read a decimal point in every language."""
        for sheet in sheets:
            for row in () if sheet.is_ungraded else self.places[sheet.student]:
                if not self._is_excused(row):
                    row[self.grade] = number(round(sheet.total * self.maximum / sheet.out_of, 2))
        names = {_column(self.rows[0], "name"), _column(self.rows[0], "group")}
        return as_csv(
            [as_text(cell) if at in names else cell for at, cell in enumerate(row)] for row in self.rows
        )


def read_gradebook(
    path: Path, assignment: Assignment, submissions: list[Submission], column: str | None
) -> Gradebook:
    if path.stat().st_size > MOST_BYTES:
        raise InputError(f"{path} has more than {MOST_BYTES >> 20} MB: is it the gradebook?")
    cells = read_sheet(str(path), Format(decimal="point")).cells.tolist()
    rows = [[cell if isinstance(cell, str) else f"{cell:.15g}" for cell in row] for row in cells]
    for top, header in enumerate(rows[:20]):
        if (key := _column(header, "participant")) is not None:
            platform, (grade, maximum) = "moodle", _moodle_grade(path, rows[top:])
        elif (key := _column(header, "id")) is not None and _column(header, "section") is not None:
            platform = "canvas"
            grade, maximum = _canvas_grade(path, rows[top:], assignment.title, column)
        else:
            continue
        places = _places(rows[top:], key, platform, submissions)
        if not any(places.values()):
            raise InputError(f"{path} has a row for none of the submissions: is it that of this assignment?")
        most = _maximum(path, maximum) or assignment.marks
        return Gradebook(platform, assignment.language, rows[top:], key, grade, most, places)
    raise InputError(
        f"{path} is neither Moodle's worksheet, with a column Identifier or Identifiant, "
        "nor Canvas's gradebook, with the columns ID and Section"
    )


def _moodle_grade(path: Path, rows: list[Row]) -> tuple[int, str]:
    grade, maximum = _column(rows[0], "grade"), _column(rows[0], "maximum")
    if grade is None:
        raise InputError(f"{path} has no column Grade or Note")
    if maximum is None and _column(rows[0], "scale") is not None:
        raise InputError(f"{path} grades on a scale of words: set the assignment's grade type to points")
    return grade, "" if maximum is None else next((row[maximum] for row in rows[1:] if row[maximum]), "")


def _canvas_grade(path: Path, rows: list[Row], title: str, column: str | None) -> tuple[int, str]:
    """The column named, that of our title, or the only one if it is empty. With none, one is added."""
    header = rows[0]
    offered = {at: found[1] for at, text in enumerate(header) if (found := CANVAS_ASSIGNMENT.fullmatch(text))}
    wanted = _plain(column or title)
    named = [at for at, text in enumerate(header) if wanted in (_plain(text), _plain(offered.get(at, text)))]
    possible = next((row for row in rows if POINTS_POSSIBLE & {*map(_plain, row)}), None)
    is_free = len(offered) == 1 and not any(row[min(offered)] for row in rows[1:] if row is not possible)
    if len(chosen := named or list(offered) * (is_free and not column)) == 1:
        return chosen[0], possible[chosen[0]] if possible else ""
    if offered or column:
        choices = [header[at] for at in named or offered] or header
        raise InputError(
            f"{path}: name the column of this assignment with --column: {suggestion(column, choices)}"
        )
    for row in rows:
        row.append(title if row is header else "")
    return len(header) - 1, ""


def _maximum(path: Path, cell: str) -> float:
    """The last point or comma is the decimal mark, as both platforms write two decimals."""
    digits = re.sub(r"\s|[.,](?=.*[.,])", "", cell).replace(",", ".") or "0"
    if not re.fullmatch(r"\d+\.?\d*([eE]\+?\d\d?)?", digits):
        raise InputError(f"{path}: the maximum grade {cell!r} is not a number")
    return float(digits)


def _places(rows: list[Row], key: int, platform: str, submissions: list[Submission]) -> dict[str, list[Row]]:
    """By the platform's number, or else by name. A group's number is not that of any participant."""
    name, group = _column(rows[0], "name"), _column(rows[0], "group")
    by_id, by_name, by_group = defaultdict(list), defaultdict(list), defaultdict(list)
    for row in rows[1:]:
        if digits := _id(row[key]):
            by_id[digits].append(row)
            by_name["" if name is None else _in_any_order(row[name])].append(row)
            by_group["" if group is None else _in_any_order(row[group])].append(row)

    def place(submission: Submission) -> list[Row]:
        student = submission.student
        words = _in_any_order(student.name) or "?"
        if words in by_group:
            return by_group[words]
        if student.platform != platform or not student.id:
            return by_name[words] * (len(by_name[words]) == 1)
        # Moodle's numbers belong to one assignment, so a name must agree too. Some sites add a login to it.
        return [
            row
            for row in by_id[student.id]
            if platform == "canvas" or name is None or {*_plain(row[name]).split()} & {*words.split()}
        ]

    places = {each.label: place(each) for each in submissions}
    claims = Counter(id(row) for own in places.values() for row in own)
    return {label: [row for row in own if claims[id(row)] == 1] for label, own in places.items()}
