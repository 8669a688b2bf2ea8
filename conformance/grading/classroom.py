"""A whole class: grade what has changed since the last run, then write every result."""

import hashlib
import io
import re
import zipfile
from collections.abc import Iterator
from importlib.metadata import version
from itertools import chain, count
from pathlib import Path

from pydantic import ValidationError
from tqdm import tqdm

from ...reports.files import write_atomically
from ...reports.grading.overview import class_page, grades_csv
from ...reports.grading.record import Graded, Marksheet
from .assignment import Assignment
from .marking.marker import Job
from .marking.question_cases import question_cases
from .platforms.gradebooks import Gradebook
from .pool import Task, graded
from .sandbox.policy import Policy
from .submissions.contents import unpack
from .submissions.layouts import Submission


class Classroom:
    def __init__(self, assignment: Assignment, submissions: list[Submission], out: Path) -> None:
        self.assignment, self.submissions, self.out = assignment, submissions, out
        self.pages = _page_names([each.label for each in submissions])
        self.sheets: dict[str, Marksheet] = {}
        self.reused = 0

    def grade(self, policy: Policy, jobs: int, scheduler: str | None) -> None:
        (self.out / "state").mkdir(parents=True, exist_ok=True)
        with tqdm(total=len(self.submissions), unit="submission", leave=False, disable=None) as self.progress:
            tasks = self._tasks(policy)
            if first := next(tasks, None):
                job = Job(self.assignment, question_cases(self.assignment, self.assignment.seed), policy)
                for key, result in graded(job, chain([first], tasks), jobs, scheduler):
                    write_atomically(self._state(key), result.model_dump_json())
                    self._publish(result)

    def write(self, gradebook: Gradebook | None) -> list[Path]:
        """Gives the files that the teacher will want."""
        sheets = [self.sheets[each.label] for each in self.submissions]
        files: dict[str, str | bytes] = {}
        if gradebook:
            sheets = gradebook.flagged(sheets)
            files[gradebook.file_name] = gradebook.filled(sheets)
        if pages := dict(self._moodle_pages(gradebook)):
            files["moodle-feedback.zip"] = _zipped(pages)
        page = class_page(self.assignment.title, self.assignment.language, sheets, self.pages)
        files = {"grades.csv": grades_csv(sheets), "class.html": page} | files
        for name, content in files.items():
            write_atomically(self.out / name, content)
        self.sheets = {sheet.student: sheet for sheet in sheets}
        return [self.out / name for name in files]

    def _tasks(self, policy: Policy) -> Iterator[Task]:
        common = f"{version('clusterspec')} {policy.isolation} {self.assignment.model_dump_json()}"
        for submission in self.submissions:
            contents = unpack(submission.entries)
            key = hashlib.sha256(f"{common} {submission.label} {contents.digest}".encode()).hexdigest()[:32]
            if result := saved(self._state(key)):
                self.reused += 1
                self._publish(result)
            else:
                yield Task(key, submission.label, contents)

    def _state(self, key: str) -> Path:
        return self.out / "state" / f"{key}.json"

    def _publish(self, result: Graded) -> None:
        self.sheets[result.sheet.student] = result.sheet
        page = self.out / "feedback" / self.pages[result.sheet.student]
        if not page.exists() or page.read_bytes() != result.page.encode():
            write_atomically(page, result.page)
        self.progress.update()

    def _moodle_pages(self, gradebook: Gradebook | None) -> Iterator[tuple[str, Path]]:
        """Moodle goes by a participant's number, which for a group only the worksheet gives."""
        for each in self.submissions:
            for student in gradebook.students(each) if gradebook else [each.student]:
                if student.platform == "moodle" and student.id:
                    folder = f"{re.sub(r'[_/]', ' ', student.name)}_{student.id}_assignsubmission_file_"
                    yield f"{folder}/feedback.html", self.out / "feedback" / self.pages[each.label]


def _zipped(files: dict[str, Path]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, path in files.items():
            archive.write(path, name)
    return packed.getvalue()


def saved(path: Path) -> Graded | None:
    """The result of an earlier run, unless the machine may have been at fault."""
    try:
        result = Graded.model_validate_json(path.read_bytes())
    except (FileNotFoundError, ValidationError):
        return None
    is_doubtful = (
        result.sheet.has("missing-package", "internal-error") and result.sheet.total < result.sheet.out_of
    )
    return None if is_doubtful else result


def _page_names(labels: list[str]) -> dict[str, str]:
    """Names that any file system takes, and that differ by more than their case."""
    names: dict[str, str] = {}
    taken: set[str] = set()
    for label in labels:
        stem = re.sub(r'[<>:"/\\|?*]|^\.', "_", label)[:60]
        names[label] = next(
            name
            for rank in count()
            if (name := f"{stem}{f'-{rank}' * bool(rank)}.html").casefold() not in taken
        )
        taken.add(names[label].casefold())
    return names
