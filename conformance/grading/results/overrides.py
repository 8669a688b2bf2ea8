"""overrides.csv: the teacher's own marks and comments. It is read, and never written."""

from pathlib import Path
from typing import NamedTuple

from ....reports.grading.record import Marksheet
from ....reports.spreadsheet import as_mark, read_csv
from ....spec import InputError
from ....spec.core.errors import suggestion
from ..assignment import Assignment
from ..names import Names, column_of, plain
from ..submissions.archives import printable
from .roster import Roster

OVERRIDES = "overrides.csv"
TOTAL = "total"
TITLES = {
    "student": ("student", "etudiant", "eleve"),
    "question": ("question",),
    "marks": ("marks", "mark", "note", "notes", "points"),
    "comment": ("comment", "comments", "commentaire", "commentaires"),
}


class Decision(NamedTuple):
    marks: float | None = None
    comment: str = ""


Decisions = dict[str, dict[str, Decision]]  # by student, then by question or TOTAL


def decided(sheet: Marksheet, question: str, decision: Decision) -> Marksheet:
    changes: dict[str, object] = {"comment": decision.comment} if decision.comment else {}
    if question == TOTAL:
        if decision.marks is not None:
            changes["overridden_total"] = decision.marks
        return sheet.model_copy(update=changes)
    if decision.marks is not None:
        changes |= {"earned": decision.marks, "is_overridden": True, "ungraded": None}
    marks = [mark.model_copy(update=changes) if mark.question == question else mark for mark in sheet.marks]
    return sheet.model_copy(update={"marks": marks})


def read_overrides(path: Path, assignment: Assignment, roster: Roster) -> Decisions:
    if not path.exists():
        return {}
    table = read_csv(path, _is_header, "the columns student, question, marks and comment")
    columns = [column_of(table.header, *titles) for titles in TITLES.values()]
    maximums = {question.name: question.marks for question in assignment.questions}
    maximums[TOTAL] = assignment.marks
    decisions: Decisions = {}
    for place, cells in table.rows:
        name, title, marks, comment = ("" if at is None else cells[at] for at in columns)
        if not marks and not comment:
            continue
        if table.separator == "," and marks.isdigit() and comment.isdigit():
            raise InputError(f"{place}: is the mark {marks},{comment}? Write it {marks}.{comment}")
        student, question = roster.label_of(name, place), _question(title, list(maximums), place)
        lines = map(printable, comment.splitlines())
        decision = Decision(_marks(marks, maximums[question], place), "\n".join(lines))
        if decisions.setdefault(student, {}).setdefault(question, decision) != decision:
            raise InputError(f"{place}: an earlier line is also about {question!r} for {student}: keep one")
    return decisions


def _is_header(header: list[str]) -> bool:
    """A misspelt title must not pass for a column of private notes, so only the comments may be absent."""
    found = {meaning for meaning, titles in TITLES.items() if column_of(header, *titles) is not None}
    has_other_titles = sum(map(bool, map(plain, header))) > len(found)
    return found == TITLES.keys() or (found == TITLES.keys() - {"comment"} and not has_other_titles)


def _question(title: str, known: list[str], place: str) -> str:
    found = Names((name, name) for name in known).meant_by(title or TOTAL)
    if len(found) != 1:
        raise InputError(f"{place}: unknown question {title!r}: {suggestion(title, known)}")
    return found[0]


def _marks(cell: str, maximum: float, place: str) -> float | None:
    if not cell:
        return None
    earned, slash, out_of = cell.partition("/")
    marks = as_mark(earned)
    if marks is None or marks > round(maximum, 6) or (slash and as_mark(out_of) != maximum):
        raise InputError(f"{place}: the mark must be a number from 0 to {maximum:g}, not {cell!r}")
    return marks
