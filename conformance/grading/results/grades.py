"""grades.csv, with whatever a person has typed into it."""

from collections.abc import Iterator
from pathlib import Path

from ....reports.document import Document
from ....reports.grading.overview import COMMENT, comments, mark_cells
from ....reports.grading.record import Flag, Marksheet, number
from ....reports.spreadsheet import as_csv, as_mark, as_text, read_csv
from ....spec import InputError
from ..assignment import Assignment
from ..names import Names, column_of
from .ledger import Cells, cell_at, is_same
from .overrides import TOTAL, Decision, decided
from .roster import Roster

GRADES = "grades.csv"
STUDENT, FLAGS = "student", "flags"


class Grades:
    def __init__(self, assignment: Assignment, cells: Cells) -> None:
        self.language, self.cells = assignment.language, cells
        self.questions = [question.name for question in assignment.questions]
        self.mark_columns = [*self.questions, TOTAL]

    def assume_written(self, sheet: Marksheet) -> None:
        for column, text in mark_cells(sheet).items():
            cell_at(self.cells, sheet.student, column).write(text)

    def read_back(self, path: Path, roster: Roster, renamed: dict[str, str]) -> None:
        if not path.exists():
            return
        table = read_csv(path, lambda header: column_of(header, STUDENT) is not None, "the column student")
        header = self._as_we_spell(table.header)
        ours, seen = Names((label, renamed.get(label, label)) for label in (*renamed, *self.cells)), set()
        for place, cells in table.rows:
            row = {title: cell for title, cell in zip(header, cells, strict=True) if title not in ("", FLAGS)}
            if name := row.pop(STUDENT):
                found = ours.meant_by(name) or roster.meant_by(name)
                label = found[0] if len(found) == 1 else name
                if label in seen:
                    raise InputError(f"{place}: {label} has a row already: keep one")
                seen.add(label)
                self._read_row(label, row, place if label in roster else None)

    def _as_we_spell(self, header: list[str]) -> list[str]:
        """A column Total that a person added beside our total stays theirs."""
        ours = {
            STUDENT,
            FLAGS,
            *self.mark_columns,
            *(column for row in self.cells.values() for column in row),
        }
        missing = Names((title, title) for title in sorted(ours.difference(header)))
        return [title if title in ours else min(missing.meant_by(title), default=title) for title in header]

    def _read_row(self, label: str, row: dict[str, str], place: str | None) -> None:
        """A row with no place is no student's, and may hold anything."""
        for column, text in row.items():
            cell = cell_at(self.cells, label, column)
            cell.notice_typed(text)
            if place and column in self.mark_columns and cell.kept and as_mark(cell.kept) is None:
                raise InputError(f"{place}: {cell.kept!r} is not a mark: write a number, or empty the cell")
        # A total that only adds up the row must go on following it.
        marks = [as_mark(row.get(question, "")) for question in self.questions]
        total = cell_at(self.cells, label, TOTAL)
        is_sum = None not in marks and is_same(total.kept, number(sum(filter(None, marks))))
        if total.is_just_typed and is_sum:
            total.kept = ""

    def typed(self, label: str) -> dict[str, float]:
        row = self.cells.get(label, {})
        marks = {column: as_mark(row[column].kept) for column in self.mark_columns if column in row}
        return {column: mark for column, mark in marks.items() if mark is not None}

    def applied(self, sheet: Marksheet, overrides: dict[str, Decision]) -> Marksheet:
        """The sheet with the marks that were typed, and over them those of overrides.csv."""
        flags = [*sheet.flags, *self._flags(sheet, overrides)]
        for column, marks in self.typed(sheet.student).items():
            sheet = decided(sheet, column, Decision(marks))
        for column, decision in overrides.items():
            sheet = decided(sheet, column, decision)
        return sheet.model_copy(update={"flags": flags})

    def _flags(self, sheet: Marksheet, overrides: dict[str, Decision]) -> Iterator[Flag]:
        document = Document(self.language)
        for column, cell in self.cells.get(sheet.student, {}).items():
            if cell.is_mark and cell.kept and column not in self.mark_columns:
                text = document.words(
                    "a mark was typed for {column}, which is no longer a question", column=column
                )
                yield Flag(kind="kept", text=text)
        for column, typed in self.typed(sheet.student).items():
            overriding, ours = overrides.get(column, Decision()).marks, as_mark(mark_cells(sheet)[column])
            facts = {"column": column, "typed": number(typed, self.language)}
            if overriding is None:
                text = document.words(
                    "{column}: {typed} was typed in grades.csv, and is kept; the automatic mark is {ours}",
                    ours="–" if ours is None else number(ours, self.language),
                    **facts,
                )
                yield Flag(kind="kept", text=text)
            elif overriding != typed:
                text = document.words(
                    "{column}: {typed} was typed in grades.csv, but overrides.csv comes first", **facts
                )
                yield Flag(kind="kept", text=text)

    def written(self, sheets: list[Marksheet]) -> str:
        """The columns and rows that a person added come after ours."""
        kept = [(label, title) for label, row in self.cells.items() for title in row if row[title].kept]
        others = [title for _, title in kept]
        if any(map(comments, sheets)):
            others.insert(0, COMMENT)
        extra = [title for title in dict.fromkeys(others) if title not in self.mark_columns]
        lines = [[STUDENT, *map(as_text, self.mark_columns), FLAGS, *map(as_text, extra)]]
        for sheet in sheets:
            flags = "; ".join(f"{flag.kind}: {flag.text}" for flag in sheet.flags)
            lines.append(self._line(sheet.student, mark_cells(sheet), flags, extra, comments(sheet)))
        students = {sheet.student for sheet in sheets}
        for label in dict.fromkeys(label for label, _ in kept if label not in students):
            marks = {column: cell_at(self.cells, label, column).kept for column in self.mark_columns}
            lines.append(self._line(label, marks, "", extra, ""))
        return as_csv(lines)

    def _line(self, label: str, marks: dict[str, str], flags: str, extra: list[str], note: str) -> list[str]:
        cells = []
        for column, text in marks.items():
            cell = cell_at(self.cells, label, column)
            cell.is_mark = True
            cells.append(cell.write(as_text(text)))
        cells.append(flags)
        for title in extra:
            ours = as_text(note) if title == COMMENT else ""
            cells.append(cell_at(self.cells, label, title).write_beside(ours))
        return [as_text(label), *cells]
