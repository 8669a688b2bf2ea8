"""The filled gradebook, with the marks that a person typed into it or gave on the platform."""

import html
from collections.abc import Iterator
from dataclasses import replace

from ....reports.document import Document
from ....reports.grading.overview import comments
from ....reports.grading.record import Flag, Marksheet, number
from ....reports.spreadsheet import as_mark, as_text
from ..names import plain
from ..platforms.gradebooks import Gradebook, Participant
from ..platforms.matching import absentees, owners
from ..submissions.layouts import Submission
from .ledger import Cell, Cells, cell_at, is_same


class Worksheet:
    def __init__(self, book: Gradebook, submissions: list[Submission], cells: Cells, language: str) -> None:
        self.book, self.cells, self.language = book, cells, language
        matched = owners(book, submissions)
        self.rows = absentees(book, matched) | matched

    def grade(self, row: Participant) -> Cell:
        return cell_at(self.cells, f"{self.book.scope} {row.id}", "grade")

    def comment(self, row: Participant) -> Cell:
        return cell_at(self.cells, f"{self.book.scope} {row.id}", "comment")

    def assume_written(self, sheet: Marksheet) -> None:
        for row in self.rows.get(sheet.student, []):
            self.grade(row).write("")
            self.grade(row).write(self.book.scaled(sheet))

    def read_back(self) -> None:
        """This is the file that an earlier run filled."""
        for row in self.book.participants:
            self.grade(row).notice_typed(row.grade)
            self.comment(row).notice_typed(row.comment)

    def read_download(self) -> None:
        """This is the file that the platform gave."""
        for row in self.book.participants:
            self.grade(row).notice_downloaded(row.grade)
            self.comment(row).notice_downloaded(row.comment)

    def flags(self, sheet: Marksheet, is_overridden: bool) -> Iterator[Flag]:
        """`is_overridden` tells whether overrides.csv gives the total."""
        document, rows = Document(self.language), self.rows.get(sheet.student, [])
        if not rows:
            text = document.words("no single row of the gradebook is this student's")
            yield Flag(kind="unmatched", text=text)
        for row in rows:
            for flag in self._kept_flags(self.grade(row), row, self._ours(sheet), is_overridden):
                of_member = document.words("{subject}: {text}", subject=row.name, text=flag.text)
                yield Flag(kind=flag.kind, text=of_member) if len(rows) > 1 else flag

    def _kept_flags(self, cell: Cell, row: Participant, ours: str, is_overridden: bool) -> Iterator[Flag]:
        document = Document(self.language)
        if not cell.kept or is_same(cell.kept, ours):
            return
        facts = {"kept": self._shown(cell.kept), "ours": self._shown(ours)}
        if is_overridden:
            text = document.words("the gradebook had {kept}, but overrides.csv gives {ours}", **facts)
            yield Flag(kind="kept", text=text)
        elif plain(cell.kept) == "ex":
            yield Flag(kind="excused", text=document.words("the gradebook says excused, and that is kept"))
        else:
            text = document.words("the gradebook has {kept}, which is kept in place of {ours}", **facts)
            yield Flag(kind="kept", text=text)
        if cell.rival and is_same(cell.rival, row.grade) and not is_same(cell.rival, cell.kept):
            text = document.words(
                "the upload will replace the platform's {rival}", rival=self._shown(cell.rival)
            )
            yield Flag(kind="kept", text=text)

    def kept_without(self, sheets: list[Marksheet]) -> dict[str, str]:
        """The marks that are kept for those who have no sheet."""
        students = {sheet.student for sheet in sheets}
        others = ((label, row) for label, rows in self.rows.items() if label not in students for row in rows)
        return {label: self._shown(kept) for label, row in others if (kept := self.grade(row).kept)}

    def written(self, sheets: list[Marksheet], overridden: set[str]) -> str:
        owner = {row: sheet for sheet in sheets for row in self.rows.get(sheet.student, [])}
        filled = []
        for row in self.book.participants:
            sheet, cell = owner.get(row), self.grade(row)
            ours = self._ours(sheet) if sheet else ""
            grade = ours if sheet and sheet.student in overridden else _uploadable(cell.kept, row) or ours
            note = as_text(html.escape(comments(sheet), quote=False)) if sheet else ""  # Moodle shows HTML
            remark = self.comment(row)
            comment = remark.write_beside(note) if sheet else remark.write(remark.kept or row.comment)
            filled.append(replace(row, grade=cell.write(grade or row.grade), comment=comment))
        return self.book.filled(filled)

    def _ours(self, sheet: Marksheet) -> str:
        return "" if sheet.is_ungraded else self.book.scaled(sheet)

    def _shown(self, cell: str) -> str:
        if (mark := as_mark(cell)) is not None:
            return number(mark, self.language)
        return cell or "–"


def _uploadable(kept: str, row: Participant) -> str:
    """Both platforms read a decimal point in every language, but Moodle in English takes 12,5 for 12."""
    return kept if kept == row.grade or as_mark(kept) is None else kept.replace(",", ".")
