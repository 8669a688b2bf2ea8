"""All that the teacher has said about the marks, read from the folder of results and from the gradebook."""

from collections.abc import Iterator
from pathlib import Path

from ....reports.document import Document
from ....reports.grading.record import Flag, Mark, Marksheet
from ....spec import InputError
from ..assignment import Assignment
from ..platforms.gradebooks import FILE_NAMES, Gradebook, read_gradebook
from ..submissions.layouts import Submission
from .grades import GRADES, Grades
from .ledger import Ledger, read_ledger
from .overrides import OVERRIDES, TOTAL, read_overrides
from .roster import Roster
from .state import State
from .worksheet import Worksheet

CLASS_PAGE, MOODLE_FEEDBACK = "class.html", "moodle-feedback.zip"
OWN_FILES = (GRADES, CLASS_PAGE, MOODLE_FEEDBACK, *FILE_NAMES.values())


class Review:
    """Making one writes nothing, and refuses whatever cannot be understood."""

    def __init__(
        self, assignment: Assignment, submissions: list[Submission], book: Gradebook | None, out: Path
    ) -> None:
        self.assignment, self.submissions, self.out = assignment, submissions, out
        ledger = read_ledger(out)
        self.ledger = ledger or Ledger()
        renamed = self._follow_labels()
        self.grades = Grades(assignment, self.ledger.grades)
        self.worksheet = self._worksheet(book) if book else None
        if book and book.platform == "canvas" and not ledger:
            self.ledger.canvas_column = book.column_title
        filled = list(self._filled_worksheets())
        if not ledger:
            self._begin_ledger(filled)
        self.roster = Roster(submissions, self.worksheet.rows if self.worksheet else {}, self.ledger.students)
        self.grades.read_back(out / GRADES, self.roster, renamed)
        for worksheet in filled:
            worksheet.read_back()
        self._refuse_another_assignment()
        if self.worksheet:
            self.worksheet.read_download()
        self.overrides = read_overrides(out / OVERRIDES, assignment, self.roster)

    @property
    def overridden(self) -> set[str]:
        """Those whose total is in overrides.csv."""
        totals = {label: own[TOTAL] for label, own in self.overrides.items() if TOTAL in own}
        return {label for label, decision in totals.items() if decision.marks is not None}

    def final(self, sheets: list[Marksheet]) -> list[Marksheet]:
        """The sheets as the teacher has changed them, and one for each absent student who has a mark."""
        typed = [label for label in self.ledger.grades if self.grades.typed(label)]
        marked = {*self.overrides, *(label for label in typed if label in self.roster)}
        absent = sorted(marked - {sheet.student for sheet in sheets})
        self.ledger.students |= dict.fromkeys(set(absent) - self.ledger.students.keys(), "")
        overridden = self.overridden
        return [
            self._final(sheet, sheet.student in overridden) for sheet in (*sheets, *map(self._absent, absent))
        ]

    def _final(self, sheet: Marksheet, is_overridden: bool) -> Marksheet:
        sheet = self.grades.applied(sheet, self.overrides.get(sheet.student, {}))
        waiting = [] if sheet.has_total else [mark for mark in sheet.marks if mark.ungraded]
        document = Document(self.assignment.language)
        reasons = (
            document.words("{subject}: {text}", subject=each.question, text=each.ungraded) for each in waiting
        )
        flags = [Flag(kind="ungraded", text=reason) for reason in reasons]
        if self.worksheet:
            flags += self.worksheet.flags(sheet, is_overridden)
        return sheet.model_copy(update={"flags": [*sheet.flags, *flags]})

    def _absent(self, label: str) -> Marksheet:
        why = Document(self.assignment.language).words("no work is among these submissions")
        marks = [
            Mark(question=question.name, earned=0, out_of=question.marks, ungraded=why)
            for question in self.assignment.questions
        ]
        return Marksheet(student=label, marks=marks)

    def _refuse_another_assignment(self) -> None:
        """Its typed marks would go to this one."""
        titles = [self.assignment.title, *(question.name for question in self.assignment.questions)]
        is_another = self.ledger.titles and not {*titles} & {*self.ledger.titles}
        if is_another and ((self.out / OVERRIDES).exists() or any(cell.kept for cell in self.ledger.cells)):
            raise InputError(
                f"{self.out} holds your marks for {self.ledger.titles[0]!r}: choose another folder with --out"
            )
        self.ledger.titles = titles

    def _follow_labels(self) -> dict[str, str]:
        """A label changes when a namesake hands in, but the platform's number does not."""
        labels = {each.student.number: each.label for each in self.submissions if each.student.number}
        students = self.ledger.students
        renamed = {old: labels[number] for old, number in students.items() if labels.get(number, old) != old}
        self.ledger.grades = {renamed.get(label, label): row for label, row in self.ledger.grades.items()}
        self.ledger.students = {label: number for label, number in students.items() if label not in renamed}
        self.ledger.students |= {each.label: each.student.number for each in self.submissions}
        return renamed

    def _worksheet(self, book: Gradebook) -> Worksheet:
        return Worksheet(book, self.submissions, self.ledger.gradebooks, self.assignment.language)

    def _filled_worksheets(self) -> Iterator[Worksheet]:
        for platform, name in FILE_NAMES.items():
            column = self.ledger.canvas_column
            if (self.out / name).exists() and (column or platform == "moodle"):
                yield self._worksheet(read_gradebook(self.out / name, self.assignment, column))

    def _begin_ledger(self, filled: list[Worksheet]) -> None:
        """Results from before there was a ledger: a mark is ours if the state holds it."""
        if (self.out / GRADES).exists():
            pages = [f"feedback/{page.name}" for page in self.out.glob("feedback/*.html")]
            self.ledger.files = dict.fromkeys([*OWN_FILES, *pages], "")
            for sheet in State(self.out).sheets():
                for table in (self.grades, *filled):
                    table.assume_written(sheet)
