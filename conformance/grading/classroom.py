"""A whole class: grade what has changed since the last run, and look for copies."""

import hashlib
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from tqdm import tqdm

from ...reports.grading.overview import Pair
from ...reports.grading.record import Marksheet
from ...spec import InputError
from .assignment import Assignment
from .copies import Copies, flagged
from .handout import starter
from .labs.provided import contents_of
from .labs.solution import job_for, require_full_marks
from .pool import Interrupted, Task, Workers
from .results.state import State
from .sandbox.policy import Policy
from .submissions.contents import Contents, unpack
from .submissions.layouts import Submission


class Classroom:
    def __init__(self, assignment: Assignment, submissions: list[Submission], out: Path) -> None:
        self.assignment, self.state = assignment, State(out)
        self.submissions = {each.label: each for each in submissions}
        self.copies = Copies(_given(assignment))
        self.keys: dict[str, str] = {}
        self.sheets: dict[str, Marksheet] = {}
        self.reused = 0

    def grade(self, policy: Policy, workers: Workers) -> None:
        """A fault in the assignment leaves nothing written. An interruption keeps what is graded."""
        with tqdm(total=len(self.submissions), unit="submission", leave=False, disable=None) as self.progress:
            try:
                self._grade(policy, workers)
            except Interrupted:
                raise
            except InputError:
                self.state.undo()
                raise

    def results(self) -> tuple[list[Marksheet], list[Pair]]:
        """Each submission's sheet, and the pairs that are most alike."""
        matches = self.copies.matches()
        sheets = flagged(
            [self.sheets[label] for label in self.submissions], matches, self.assignment.language
        )
        pairs = self.copies.side_by_side(matches, lambda label: unpack(self.submissions[label].entries))
        return sheets, pairs

    def explanations(self, label: str) -> list[str]:
        result = self.state.load(self.keys[label]) if label in self.keys else None
        return result.explanations if result else []

    def _grade(self, policy: Policy, workers: Workers) -> None:
        tasks = self._tasks(f"{workers.installed} {policy.isolation} {self.assignment.fingerprint}")
        if first := next(tasks, None):
            job = job_for(self.assignment, self.assignment.seed, policy)
            require_full_marks(job)
            for task, result in workers.graded(job, chain([first], tasks)):
                self.state.save(task.key, result)
                self._record(task.student, result.sheet)

    def _tasks(self, conditions: str) -> Iterator[Task]:
        """`conditions` is all that a mark depends on, besides the submission."""
        for label, submission in self.submissions.items():
            contents = unpack(submission.entries)
            self.copies.add(label, contents)
            key = hashlib.sha256(f"{conditions} {label} {contents.digest}".encode()).hexdigest()[:32]
            self.keys[label] = key
            if (result := self.state.load(key)) and not result.sheet.is_worth_retrying:
                self.reused += 1
                self._record(label, result.sheet)
            else:
                yield Task(key, label, contents)

    def _record(self, label: str, sheet: Marksheet) -> None:
        self.sheets[label] = sheet
        self.progress.update()


def _given(assignment: Assignment) -> Contents:
    """The code that every student had, which is no sign of copying."""
    name, text = starter(assignment, "")
    return contents_of({**assignment.files.provided, name: text.encode()})
