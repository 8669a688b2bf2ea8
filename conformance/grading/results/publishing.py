"""Writing every result: the marks, the gradebook, and the pages."""

import io
import re
import zipfile
from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path
from typing import NamedTuple

from ....reports.grading.overview import Pair, class_page
from ....reports.grading.record import Marksheet
from ....reports.grading.student import student_page
from .folder import Folder
from .grades import GRADES
from .review import CLASS_PAGE, MOODLE_FEEDBACK, Review


class Published(NamedTuple):
    sheets: list[Marksheet]
    files: list[Path]  # those that the teacher will want
    removed: list[str]  # because they were stale
    earlier: Path | None  # holds copies of the files that a person had changed


def publish(
    review: Review, sheets: list[Marksheet], explanations: Callable[[str], list[str]], pairs: list[Pair]
) -> Published:
    """`explanations` gives those of a student's questions."""
    title, language = review.assignment.title, review.assignment.language
    ledger, worksheet, out = review.ledger, review.worksheet, review.out
    sheets = review.final(sheets)
    pages = _page_names([sheet.student for sheet in sheets])
    others = worksheet.kept_without(sheets) if worksheet else {}
    files: dict[str, str | bytes] = {
        GRADES: review.grades.written(sheets),
        CLASS_PAGE: class_page(title, language, sheets, pages, pairs, others),
    }
    if worksheet:
        files[worksheet.book.file_name] = worksheet.written(sheets, review.overridden)
    for_moodle = dict(_moodle_pages(review, pages))

    ledger.save(out)  # first, so that an interruption cannot lose what was typed
    folder = Folder(out, ledger.files)
    removed = folder.remove_all_but([*files, *pages.values(), *([MOODLE_FEEDBACK] if for_moodle else [])])
    for sheet in sheets:
        folder.write(pages[sheet.student], student_page(title, language, sheet, explanations(sheet.student)))
    if for_moodle:
        files[MOODLE_FEEDBACK] = _zipped(out, for_moodle)
    for name, content in files.items():
        folder.write(name, content)
    if worksheet and worksheet.book.platform == "canvas":
        ledger.canvas_column = worksheet.book.column_title
    ledger.settle()
    ledger.save(out)
    return Published(sheets, [out / name for name in files], removed, folder.earlier)


def _moodle_pages(review: Review, pages: dict[str, str]) -> Iterator[tuple[str, str]]:
    """Moodle goes by a participant's number, which for a group only the worksheet gives."""
    students = {each.label: each.student for each in review.submissions}
    for label, page in pages.items():
        student = students.get(label)
        if review.worksheet and review.worksheet.book.platform == "moodle":
            numbers = [row.id for row in review.worksheet.rows.get(label, [])]
        else:
            numbers = [student.id] if student and student.platform == "moodle" and student.id else []
        name = re.sub(r"[_/]", " ", student.name if student else label)
        yield from ((f"{name}_{number}_assignsubmission_file_/feedback.html", page) for number in numbers)


def _zipped(out: Path, files: dict[str, str]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, page in files.items():
            archive.write(out / page, name)
    return packed.getvalue()


def _page_names(labels: list[str]) -> dict[str, str]:
    """Names that any file system takes, and that differ by more than their case."""
    names: dict[str, str] = {}
    taken: set[str] = set()
    for label in labels:
        stem = re.sub(r'[<>:"/\\|?*\x00-\x1f]|^\.', "_", label)[:60]
        choices = (f"feedback/{stem}-{rank}.html" if rank else f"feedback/{stem}.html" for rank in count())
        names[label] = next(name for name in choices if name.casefold() not in taken)
        taken.add(names[label].casefold())
    return names
