"""Everyone to whom the teacher may give a mark, and the names that they go by."""

import textwrap
from collections.abc import Iterable, Iterator

from ....spec import InputError
from ....spec.core.errors import suggestion
from ..names import Names
from ..platforms.matching import Owners
from ..submissions.layouts import Submission

LONGEST_ADVICE = 200


class Roster:
    def __init__(self, submissions: list[Submission], rows: Owners, earlier: Iterable[str]) -> None:
        """`rows` are those of the gradebook, and `earlier` the labels of earlier runs."""
        self.labels = {each.label for each in submissions} | {*rows}
        self.present = Names(_names(submissions, rows))
        self.earlier = Names((label, label) for label in earlier)

    def meant_by(self, name: str) -> list[str]:
        return self.present.meant_by(name) or self.earlier.meant_by(name)

    def __contains__(self, label: str) -> bool:
        return label in self.meant_by(label)

    def label_of(self, name: str, place: str) -> str:
        found = self.meant_by(name)
        if len(found) > 1:
            raise InputError(f"{place}: {name!r} may be {' or '.join(map(repr, found))}: write which")
        if not found:
            advice = textwrap.shorten(str(suggestion(name, sorted(self.labels))), LONGEST_ADVICE)
            raise InputError(f"{place}: no student of grades.csv or of --gradebook is {name!r}: {advice}")
        return found[0]


def _names(submissions: list[Submission], rows: Owners) -> Iterator[tuple[str, str]]:
    for label, student, _ in submissions:
        yield from ((name, label) for name in (label, student.name, f"{student.name} {student.id}"))
    for label, own in rows.items():
        yield label, label
        if len(own) == 1 and own[0].name:
            yield own[0].name, label
