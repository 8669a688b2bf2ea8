"""One submission by itself: a student's own check, or Gradescope's run."""

from pathlib import Path

from ...reports.grading.student import Feedback
from .archives import Entry, folder_entries, printable
from .assignment import Assignment
from .contents import unpack
from .marking import Job, mark
from .sandbox.policy import Policy
from .selection import papers


def mark_alone(assignment: Assignment, seed: int, paths: list[Path], policy: Policy) -> Feedback:
    entries = [entry for path in paths for entry in _entries(path)]
    return mark(Job(assignment, papers(assignment, seed), policy), printable(paths[0].name), unpack(entries))


def _entries(path: Path) -> list[Entry]:
    if path.is_dir():
        return list(folder_entries(path, ignored=set()))
    return [Entry(printable(path.name), path.stat().st_size, path.read_bytes)]
