"""The files of a folder or of a zip archive, listed without being read or unpacked."""

import contextlib
import io
import os
import posixpath
import re
import unicodedata
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ....spec.core.wording import Sentence

CLUTTER = re.compile(
    r"(?i)\.[^./].*|__MACOSX|__pycache__|site-packages|node_modules|Thumbs\.db|desktop\.ini|~\$.*|.*~|.*\.pyc"
)
UTF8_NAMES = 0x800
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)


class Unreadable(Exception):
    def __init__(self, template: str, /, **facts: object) -> None:
        self.why = Sentence(template, **facts)
        super().__init__(self.why)


class Entry(NamedTuple):
    name: str  # with forward slashes; a folder's ends with one
    size: int
    read: Callable[[], bytes]
    is_packed: bool = False

    @property
    def escapes(self) -> bool:
        return ".." in self.name.split("/") or bool(re.match(r"/|[A-Za-z]:/", self.name))

    def below(self, prefix: str) -> "Entry":
        return self._replace(name=self.name.removeprefix(prefix))


def printable(name: str) -> str:
    return "".join(letter if letter.isprintable() else " " for letter in unicodedata.normalize("NFC", name))


def distinct(entries: Iterable[Entry]) -> list[Entry]:
    """Number the files whose names read the same, as a browser would, so that none hides another."""
    found: dict[str, Entry] = {}
    copies: Counter[str] = Counter()
    for entry in entries:
        name, (stem, suffix) = entry.name, posixpath.splitext(entry.name)
        while name in found and not name.endswith("/"):
            copies[entry.name] += 1
            name = f"{stem} ({copies[entry.name] + 1}){suffix}"
        found[name] = entry._replace(name=name)
    return list(found.values())


def folder_entries(folder: Path, ignored: set[Path]) -> Iterator[Entry]:
    """Links are listed but never followed: one could lead to another student's file."""
    for parent, folders, files in os.walk(folder.resolve()):
        folders[:] = (
            name for name in folders if not CLUTTER.fullmatch(name) and Path(parent, name) not in ignored
        )
        for path in sorted(Path(parent, name) for name in (*folders, *files)):
            if path not in ignored and not CLUTTER.fullmatch(path.name):
                parts = path.relative_to(folder.resolve()).parts
                name = printable("/".join(_decoded(os.fsencode(part)) for part in parts))
                ending = "/" if path.is_dir() and not path.is_symlink() else ""
                yield Entry(name + ending, path.lstat().st_size, partial(_read_file, path, name))


def zip_entries(archive: zipfile.ZipFile) -> Iterator[Entry]:
    for member in archive.infolist():
        name = re.sub(r"(?<![^/])\./|(?<=/)/", "", printable(_name(member)).replace("\\", "/"))
        entry = Entry(name, member.file_size, partial(_read_member, archive, member, name), is_packed=True)
        if entry.escapes or (name and not any(map(CLUTTER.fullmatch, name.split("/")))):
            yield entry


def nested_entries(entry: Entry) -> list[Entry]:
    """Those of an archive within a submission, as if it were a folder."""
    try:
        return distinct(zip_entries(zipfile.ZipFile(io.BytesIO(entry.read()))))
    except DAMAGE:
        raise Unreadable("{file} is damaged, or is no zip archive", file=entry.name) from None


def _name(member: zipfile.ZipInfo) -> str:
    """Unless the archive declares UTF-8, zipfile has read the name's bytes as code page 437."""
    with contextlib.suppress(UnicodeEncodeError):
        if not member.flag_bits & UTF8_NAMES:
            return _decoded(member.filename.encode("cp437"))
    return member.filename


def _decoded(name: bytes) -> str:
    """macOS writes UTF-8, Windows code page 850, and old servers Latin-1, whose letters start at 0xC0."""
    try:
        return name.decode()
    except UnicodeDecodeError:
        return name.decode("cp850" if re.search(rb"[\x80-\xa5]", name) else "latin-1")


def _read_file(path: Path, name: str) -> bytes:
    if path.is_symlink() or not path.is_file():
        raise Unreadable("{file} is a link, not a file", file=name)
    try:
        return path.read_bytes()
    except OSError as error:
        raise Unreadable("{file} cannot be read: {error}", file=name, error=error.strerror) from None


def _read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo, name: str) -> bytes:
    """Only these two methods stop at the size that the archive declares."""
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Unreadable("{file} is packed in an unusual way", file=name)
    try:
        with archive.open(member) as file:
            return file.read(member.file_size + 1)
    except DAMAGE:
        raise Unreadable("{file} is damaged, or needs a password", file=name) from None
