"""The files that an assignment names: its solution, its adapters, and those that the course provides."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from importlib.util import decode_source
from pathlib import Path

from ....spec import InputError

MOST_PROVIDED = 16 << 20
MOST_FILES = 500


@dataclass(frozen=True)
class LabFiles:
    solution: Path | None = None  # only its place, as the workers are sent the assignment
    adapters: str = ""
    provided: dict[str, bytes] = field(default_factory=dict)
    recorded: str | None = None  # in a handout, the solution's answers to the custom questions
    digest: str = ""


def recorded_beside(assignment: Path) -> Path:
    return assignment.with_suffix(".answers.json")


def read_files(path: Path, solution: str | None, adapters: str | None, provided: Sequence[str]) -> LabFiles:
    """Names are relative to the assignment at `path`."""
    answer_key = _existing(path, "solution", solution).resolve() if solution else None
    secrets = [each.read_bytes() if each and each.exists() else b"" for each in (path, answer_key)]
    given, size = {}, 0
    for file in (file for name in provided for file in _files_in(_inside(path, "provided", name))):
        size += file.stat().st_size
        if size > MOST_PROVIDED or len(given) >= MOST_FILES:
            raise InputError(f"{path}: provided: over {MOST_PROVIDED >> 20} MB, or {MOST_FILES} files")
        given[file.relative_to(path.parent).as_posix()] = file.read_bytes()
    code = _inside(path, "adapters", adapters).read_bytes() if adapters else b""
    for name, content in {**given, adapters: code}.items():
        if content and content in secrets:
            raise InputError(f"{path}: {name} would give the students your solution or your seed")
    recorded = recorded_beside(path)
    answers = recorded.read_text(encoding="utf-8") if recorded.is_file() and not solution else None
    digest = hashlib.sha256(repr([secrets[1], code, given, answers]).encode()).hexdigest()
    return LabFiles(answer_key, decode_source(code), given, answers, digest)


def _existing(path: Path, key: str, name: str) -> Path:
    file = path.parent / name
    if not (file.is_file() or (key == "provided" and file.is_dir())):
        raise InputError(f"{path}: {key}: there is no file {file}")
    return file


def _inside(path: Path, key: str, name: str) -> Path:
    if Path(name).is_absolute() or ".." in Path(name).parts:
        raise InputError(f"{path}: {key}: {name} must be in the folder of the assignment, to be handed out")
    return _existing(path, key, name)


def _files_in(place: Path) -> Iterator[Path]:
    """Editors and Python keep copies of a solution in hidden folders, so those are left out."""
    if place.is_file():
        yield place
    for entry in sorted(place.iterdir()) if place.is_dir() else ():
        is_loop = entry.is_symlink() and entry.is_dir()
        if not (entry.name.startswith(".") or entry.name == "__pycache__" or is_loop):
            yield from _files_in(entry)
