"""Who handed in what: the layouts of Moodle, of Canvas, and of a plain folder."""

import contextlib
import re
import zipfile
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from itertools import pairwise
from pathlib import Path
from typing import Literal, NamedTuple

from ....spec import InputError
from ..languages.registry import CODE, is_code
from .archives import DAMAGE, Entry, distinct, folder_entries, printable, zip_entries
from .contents import COPY_NUMBER, is_zip, unpack

MOODLE = re.compile(r"(?P<name>[^/]*?)_(?:(?P<id>\d+)_)?assignsubmission_[a-z0-9]+(?:_?/|_)")
CANVAS = re.compile(
    r"(?i)(?:late_)?(?P<anonymous>anon_[a-z0-9]+)_\d+_(?=[^/]*$)"
    # A group's name may hold underscores, and end in a small number.
    r"|(?P<name>[^/]*?)_(?!\d\d?_(?:late_)?\d{3,}_\d+_)(?:late_)?(?P<id>\d+)_"
    r"(?:\d+_(?=[^/]*$)|(?=(?:text|link)\.html$))"
)
OTHER_SUFFIX = re.compile(r"(\.tar)?\.\w+$")
BLIND = "Participant"  # everyone's name in Moodle's anonymous download
MOST_STUDENTS = 50_000

Layout = Literal["canvas", "plain", "one-student"]


class Student(NamedTuple):
    name: str
    platform: str = ""  # moodle or canvas
    id: str = ""  # on that platform

    @property
    def number(self) -> str:
        """What stays the same from one download to the next. Empty if there is none."""
        return f"{self.platform} {self.id}" if self.id else ""


class Submission(NamedTuple):
    label: str  # the student's name, completed if another has it too
    student: Student
    entries: list[Entry]


Groups = dict[Student, list[Entry]]


@contextlib.contextmanager
def opened(path: Path, ignored: set[Path]) -> Iterator[list[Entry]]:
    if path.is_dir():
        yield distinct(folder_entries(path, ignored))
    elif is_code(path.name):
        yield [Entry(printable(path.name), path.stat().st_size, path.read_bytes)]
    else:
        try:
            archive = zipfile.ZipFile(path)
        except DAMAGE as error:
            raise InputError(f"{path} is neither a folder nor a whole zip archive: {error}") from None
        with archive:
            yield distinct(zip_entries(archive))


def submissions_among(
    entries: list[Entry], source: Path, functions: Collection[str], layout: Layout | None = None
) -> list[Submission]:
    """Every entry goes to some student, so that nothing is dropped. `layout` settles a doubt."""
    groups = _Reader(source, functions, layout).groups(entries)
    if not 0 < len(groups) <= MOST_STUDENTS:
        raise InputError(
            f"{source} holds {len(groups)} submissions, and must hold from 1 to {MOST_STUDENTS:,}"
        )
    names = Counter(student.name.casefold() for student in groups)
    found: dict[str, Submission] = {}
    for student, own in groups.items():
        needs_number = names[student.name.casefold()] > 1 or student.name == BLIND
        label = f"{student.name} {student.id}".strip() if needs_number else student.name
        if label in found:
            raise InputError(f"{source} holds two submissions named {label!r}: rename one, or join them")
        found[label] = Submission(label, student, own)
    return sorted(found.values(), key=lambda each: (each.label.casefold(), each.label))


class _Reader:
    def __init__(self, source: Path, functions: Collection[str], layout: Layout | None) -> None:
        self.source, self.functions, self.layout = source, functions, layout

    def groups(self, entries: list[Entry]) -> Groups:
        if self.layout == "one-student":
            return {Student(_only_folder(entries) or printable(self.source.resolve().stem)): entries}
        while inner := self._class_within(entries):
            entries = inner
        groups = self._by_student(entries)
        if self.layout is None:
            self._refuse_doubtful_canvas(groups)
        elif self.layout == "canvas" and not any(student.platform == "canvas" for student in groups):
            raise InputError(f"no file of {self.source} is named as Canvas names them: name_123_456_lab.py")
        return groups

    def _by_student(self, entries: list[Entry]) -> Groups:
        is_canvas = _looks_like_canvas(entries) if self.layout is None else self.layout == "canvas"
        groups: Groups = defaultdict(list)
        for entry in entries:
            student, prefix = _owner(entry, is_canvas)
            groups[student].append(entry if entry.escapes else entry.below(prefix))
        return groups

    def _class_within(self, entries: list[Entry]) -> list[Entry]:
        """The entries within the one folder that holds all the work, unless that is one student's."""
        folder = _only_folder(entries)
        inner = [entry.below(f"{folder}/") for entry in entries if entry.name != f"{folder}/"]
        if not folder or not inner or MOODLE.match(f"{folder}/"):
            return []
        groups = self._by_student(inner)
        if self.layout or any(student.platform for student in groups) or self._class_within(inner):
            return inner
        return inner if self._is_a_class(folder, groups) else []

    def _is_a_class(self, folder: str, groups: Groups) -> bool:
        """Students define the same functions as each other. The files of one student do not."""
        answers = {student.name: self._defined_in(own) for student, own in groups.items()}
        answering = sorted(name for name, defined in answers.items() if defined)
        is_named_alike = folder == self.source.stem
        if not _overlap(answers.values()):
            if is_named_alike and len(answering) > 1:
                raise self._doubt(folder)
            return is_named_alike
        # Zipping the folder of a class puts it within the archive. But tp and tp-final are one student's.
        are_versions = any(later.startswith(name) for name, later in pairwise(answering))
        if not is_named_alike and (self.source.is_dir() or are_versions):
            raise self._doubt(folder)
        return True

    def _doubt(self, folder: str) -> InputError:
        return InputError(
            f"in {self.source}, the folder {folder} may be one student's or a whole class's: "
            "add --layout one-student, or --layout plain if each file or folder in it is a student's"
        )

    def _refuse_doubtful_canvas(self, groups: Groups) -> None:
        """lab_3_2201_al.py and lab_3_2202_bo.py may be the two files of Canvas's student number 3."""
        canvas = {student: own for student, own in groups.items() if student.platform == "canvas"}
        file_names = {
            student: {COPY_NUMBER.sub("", each.name) for each in own} for student, own in canvas.items()
        }
        if _overlap(file_names.values()):
            return  # students choose the same file name, but have not the same name
        has_one_name = len({student.name for student in canvas}) == 1
        for student, own in canvas.items():
            if len(file_names[student]) > 1 and (
                has_one_name or _overlap(self._defined_in([entry]) for entry in own)
            ):
                raise InputError(
                    f"in {self.source}, {own[0].name} and {own[-1].name} may both be from Canvas's student "
                    f"{student.name!r}: add --layout canvas, or --layout plain if each file is a student's"
                )

    def _defined_in(self, entries: list[Entry]) -> set[str]:
        contents = unpack(entries)
        defined = {function.name for file in contents.code for function in contents.functions(file)}
        return defined.intersection(self.functions)


def _overlap(sets: Iterable[set[str]]) -> bool:
    """Whether something is in two of them."""
    return any(count > 1 for count in Counter(each for own in sets for each in own).values())


def _only_folder(entries: list[Entry]) -> str | None:
    """A note beside it does not count."""
    inside = [each for each in entries if not each.name.startswith(("/", "../"))]
    work = [each.name for each in inside if "/" in each.name or is_code(each.name) or is_zip(each)]
    tops = {name.partition("/")[0] for name in work}
    return min(tops) if len(tops) == 1 and all("/" in name for name in work) else None


def _looks_like_canvas(entries: list[Entry]) -> bool:
    """Canvas writes a name in lower case with no space, and gives each student one number."""
    found = [match for entry in entries if (match := CANVAS.match(entry.name))]
    named = {(match["id"], match["name"]) for match in found if match["id"]}
    return (
        2 * len(found) > len(entries)
        and all(name == name.lower() and " " not in name for _, name in named)
        and len(named) == len({id for id, _ in named})
    )


def _owner(entry: Entry, is_canvas: bool) -> tuple[Student, str]:
    """The student, and the part of the entry's name that says so, if that is not the file's own."""
    if match := MOODLE.match(entry.name):
        return Student(match["name"].strip() or match["id"] or "?", "moodle", match["id"] or ""), match[0]
    if is_canvas and (match := CANVAS.match(entry.name)):
        name = match["anonymous"] or match["name"] or match["id"]
        return Student(name, "canvas", match["id"] or ""), match[0]
    folder, slash, _ = entry.name.partition("/")
    if slash:
        return Student(entry.name if folder in ("", "..") else folder), f"{folder}/"
    return Student((CODE if is_code(entry.name) else OTHER_SUFFIX).sub("", entry.name)), ""
