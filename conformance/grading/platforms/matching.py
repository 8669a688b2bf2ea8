"""Which rows of a gradebook are each submission's: by the platform's own rule, or not at all."""

import html
import re
from collections import Counter, defaultdict
from pathlib import Path

from ....spec import InputError
from ..names import Names, plain
from ..submissions.layouts import BLIND, Student, Submission
from .gradebooks import Gradebook, Participant

LOST_IN_MOODLES_ZIP = re.compile(r"""[&<>"`|':\\/]""")

Owners = dict[str, list[Participant]]  # by label; a group has several


def owners(book: Gradebook, submissions: list[Submission]) -> Owners:
    """A row that two submissions claim goes to neither."""
    directory = _Directory(book)
    found = {each.label: directory.rows_of(each.student) for each in submissions}
    claims = Counter(row for rows in found.values() for row in rows)
    return {label: [row for row in rows if claims[row] == 1] for label, rows in found.items()}


def require_a_match(book: Gradebook, submissions: list[Submission], path: Path) -> None:
    if any(owners(book, submissions).values()):
        return
    if all(each.student.platform == "canvas" and not each.student.id for each in submissions):
        raise InputError(
            f"this download is anonymous, so nobody can be found in {path}: "
            "in Canvas, post the grades or turn anonymous grading off, and download it again"
        )
    raise InputError(f"{path} has a row for none of the submissions: is it that of this assignment?")


def absentees(book: Gradebook, matched: Owners) -> Owners:
    """Those who handed in nothing, to whom the teacher may still give a mark."""
    claimed = {row for rows in matched.values() for row in rows}
    others = [row for row in book.participants if row not in claimed]
    uses = Counter([*matched, *(row.name for row in others)])
    return {
        row.name if row.name and uses[row.name] == 1 else f"{row.name or BLIND} {row.id}": [row]
        for row in others
    }


class _Directory:
    def __init__(self, book: Gradebook) -> None:
        self.platform = book.platform
        self.by_id = {row.id: row for row in book.participants}
        self.people = Names((row.name, row) for row in self.by_id.values() if row.name)
        self.members: dict[str, list[Participant]] = defaultdict(list)
        for row in self.by_id.values():
            if row.group:
                self.members[row.group].append(row)
        self.groups = Names((group, group) for group in self.members)
        self.zipped_groups: dict[str, set[str]] = defaultdict(set)
        for group in self.members:
            for spelling in (group, html.escape(group, quote=False)):  # Moodle escapes it, and then cleans it
                self.zipped_groups[_as_zipped(spelling)].add(group)

    def rows_of(self, student: Student) -> list[Participant]:
        """A group's number is not that of any participant, so a group goes by its name."""
        if student.platform == "moodle":
            groups = list(self.zipped_groups.get(_as_zipped(student.name), ()))
        else:
            groups = self.groups.meant_by(student.name)
        if groups:
            return self.members[groups[0]] if len(groups) == 1 else []
        if student.platform == self.platform and student.id:
            row = self.by_id.get(student.id)
            return [row] if row and (self.platform == "canvas" or _is_same_person(student, row)) else []
        rows = self.people.meant_by(student.name)
        return rows if len(rows) == 1 else []


def _as_zipped(name: str) -> str:
    return " ".join(LOST_IN_MOODLES_ZIP.sub("", name).replace("_", " ").split())


def _is_same_person(student: Student, row: Participant) -> bool:
    """Moodle's numbers belong to one assignment, so the name must agree too. Some sites add a login to it."""
    if student.name == BLIND or not row.name:
        return student.name == BLIND or not row.group
    listed, zipped = (set(plain(_as_zipped(name)).split()) for name in (row.name, student.name))
    return listed <= zipped
