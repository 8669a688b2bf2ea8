"""One submission by itself: a student's own check, or Gradescope's run."""

from pathlib import Path

from ...reports.grading.student import Feedback
from .assignment import Assignment
from .labs.solution import job_for
from .marking.marker import mark
from .sandbox.policy import Policy
from .submissions.archives import Entry, folder_entries, printable
from .submissions.contents import unpack


def mark_alone(assignment: Assignment, seed: int, paths: list[Path], policy: Policy) -> Feedback:
    entries = [entry for path in paths for entry in _entries(path)]
    return mark(job_for(assignment, seed, policy), printable(paths[0].name), unpack(entries))


def _entries(path: Path) -> list[Entry]:
    if path.is_dir():
        return list(folder_entries(path, ignored=set()))
    return [Entry(printable(path.name), path.stat().st_size, path.read_bytes)]
