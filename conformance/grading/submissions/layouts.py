"""Who handed in what: the layouts of Moodle, of Canvas, and of a plain folder."""

import contextlib
import re
import zipfile
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from ....spec import InputError
from .archives import DAMAGE, Entry, Unreadable, folder_entries, printable, zip_entries
from .contents import CODE, MOST_KEPT, is_zip

MOODLE = re.compile(r"(?P<name>[^/]*?)_(?:(?P<id>\d+)_)?assignsubmission_[a-z0-9]+(?:_?/|_)")
CANVAS = re.compile(
    r"(?i)(?:late_)?(?P<anonymous>anon_[a-z0-9]+)_\d+_(?=[^/]*$)"
    # A group's name may hold underscores, and end in a small number.
    r"|(?P<name>[^/]*?)_(?!\d\d?_(?:late_)?\d{3,}_\d+_)(?:late_)?(?P<id>\d+)_"
    r"(?:\d+_(?=[^/]*$)|(?=(?:text|link)\.html$))"
)
PLAIN = re.compile(r"(?P<folder>[^/]+)/|(?=(?P<stem>.*?)(\.(py|ipynb|tar))?(\.\w+)?$)")
MOST_STUDENTS = 50_000


@dataclass(frozen=True)
class Student:
    name: str
    platform: str = ""  # moodle or canvas
    id: str = ""  # on that platform


@dataclass(frozen=True)
class Submission:
    label: str  # the student's name, completed if another has it too
    student: Student
    entries: list[Entry]


@contextlib.contextmanager
def opened(path: Path, ignored: set[Path]) -> Iterator[list[Entry]]:
    if path.is_dir():
        yield list(folder_entries(path, ignored))
    elif CODE.search(path.name):
        yield [Entry(printable(path.name), path.stat().st_size, path.read_bytes)]
    else:
        try:
            archive = zipfile.ZipFile(path)
        except DAMAGE as error:
            raise InputError(f"{path} is neither a folder nor a whole zip archive: {error}") from None
        with archive:
            yield list(zip_entries(archive))


def submissions_among(entries: list[Entry], source: Path, functions: Collection[str]) -> list[Submission]:
    """Every entry goes to some student, so that nothing is dropped."""
    while inner := _unwrapped(entries, source.stem, functions):
        entries = inner
    groups = _by_student(entries)
    if not 0 < len(groups) <= MOST_STUDENTS:
        raise InputError(
            f"{source} holds {len(groups)} submissions, and must hold from 1 to {MOST_STUDENTS:,}"
        )
    names = Counter(student.name.casefold() for student in groups)
    found = [Submission(student.name, student, own) for student, own in groups.items()]
    for at, each in enumerate(found):
        if (each.student.id and names[each.label.casefold()] > 1) or each.label == "Participant":
            found[at] = replace(each, label=f"{each.label} {each.student.id}".strip())
    return sorted(found, key=lambda each: (each.label.casefold(), each.label))


def _by_student(entries: list[Entry]) -> dict[Student, list[Entry]]:
    # A file such as tp_1_2_final.py only looks like Canvas's, unless most of its neighbors do too.
    canvas = [match for entry in entries if (match := CANVAS.match(entry.name))]
    ids = Counter(id for id, _ in {(match["id"], match["name"]) for match in canvas if match["id"]})
    is_canvas = 2 * len(canvas) > len(entries) and max(ids.values(), default=1) == 1
    groups: dict[Student, list[Entry]] = defaultdict(list)
    for entry in entries:
        if match := MOODLE.match(entry.name):
            student = Student(match["name"].strip() or match["id"] or "?", "moodle", match["id"] or "")
        elif match := is_canvas and CANVAS.match(entry.name):
            student = Student(match["anonymous"] or match["name"] or match["id"], "canvas", match["id"] or "")
        else:
            match = PLAIN.match(entry.name)
            assert match
            is_stray = entry.escapes and match["folder"] in (None, "..")
            student = Student(entry.name if is_stray else match["folder"] or match["stem"])
        groups[student].append(entry if entry.escapes else entry.below(match[0]))
    return groups


def _unwrapped(entries: list[Entry], stem: str, functions: Collection[str]) -> list[Entry]:
    """The entries within the one folder that holds all the work, if that is a whole class's."""
    work = [each.name for each in entries if "/" in each.name or CODE.search(each.name) or is_zip(each)]
    tops = {name.partition("/")[0] for name in work if not name.startswith(("/", "../"))}
    if len(tops) != 1 or MOODLE.match(prefix := f"{min(tops)}/"):
        return []
    inner = [entry.below(prefix) for entry in entries if entry.name != prefix]
    if inner == entries:
        return []
    groups = _by_student(inner)
    answering = (own for own in groups.values() if any(_may_answer(entry, functions) for entry in own))
    is_class = (
        prefix == f"{stem}/"
        or any(student.platform for student in groups)
        or (next(answering, None) and next(answering, None))
        or _unwrapped(inner, stem, functions)
    )
    return inner if is_class else []


def _may_answer(entry: Entry, functions: Collection[str]) -> bool:
    with contextlib.suppress(Unreadable):
        if CODE.search(entry.name) and entry.size < MOST_KEPT:
            return any(
                f"{word} {name}".encode() in entry.read() for word in ("def", "class") for name in functions
            )
    return is_zip(entry)
