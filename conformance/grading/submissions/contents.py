"""What one submission holds, unpacked within limits, and which of its files may answer a question."""

import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from bs4 import UnicodeDammit

from ....spec.core.wording import Sentence
from ...datafiles import ENCODINGS
from ..languages.language import Function, Language
from ..languages.notebooks import cells_of
from ..languages.registry import CODE, Code, code_in
from .archives import Entry, Unreadable, nested_entries

OTHER_ARCHIVES = re.compile(r"(?i)\.(rar|7z|tar|tgz|tar\.\w+)$")
# What a platform adds to a name that it has seen. From the ninth time, Canvas adds a UUID.
COPY_NUMBER = re.compile(r"(-[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|-\d+| ?\(\d+\))(?=\.(py|R)$)")

MOST_UNPACKED = 100 << 20
MOST_KEPT = 24 << 20  # data files beyond this are left out
MOST_CODE = 1 << 20
MOST_ENTRIES = 1500
MOST_SEARCHED = 30  # files that may hold one function
DEEPEST = 3  # archives within archives


class Refused(Unreadable):
    """Nothing of this submission is run."""


@dataclass
class Contents:
    code: dict[str, str] = field(default_factory=dict)  # a notebook's cells are joined
    languages: dict[str, Language] = field(default_factory=dict)  # of each file of code
    files: dict[str, bytes] = field(default_factory=dict)  # as the student's process finds them
    others: list[str] = field(default_factory=list)  # the names of what is not code
    unreadable: list[Sentence] = field(default_factory=list)
    refusal: Sentence | None = None

    @property
    def digest(self) -> str:
        files = {name: hashlib.sha256(content).hexdigest() for name, content in self.files.items()}
        return hashlib.sha256(repr(vars(self) | {"code": None, "files": files}).encode()).hexdigest()

    def candidates(self, *functions: str) -> list[str]:
        """The files that define the function, or else mention it, less the helpers and copies of others."""
        ranks = {name: max(self._likelihood(name, each) for each in functions) for name in self.code}
        best = max(ranks.values(), default=0)
        found = [name for name, rank in ranks.items() if rank == best][:MOST_SEARCHED]
        mains = [name for name in found if not any(self._imports(other, name) for other in found)]
        return sorted({self.code[name]: name for name in reversed(mains or found)}.values())

    def functions(self, file: str) -> list[Function]:
        """What a file of code defines, read without running it."""
        return self.languages[file].functions(cells_of(file, self.files[file]))

    @property
    def unused_copies(self) -> dict[str, str]:
        """Each other version of a module that is imported, such as tools-1.py, and the module's own name."""
        originals = {name: COPY_NUMBER.sub("", name) for name in self.code}
        return {
            name: original
            for name, original in originals.items()
            if self.files[name] != self.files[original]
            and any(self._imports(other, original) for other in self.code)
        }

    def _likelihood(self, name: str, function: str) -> int:
        signs = self.languages[name].signs_of(re.escape(function))
        return next((len(signs) - at for at, sign in enumerate(signs) if re.search(sign, self.code[name])), 0)

    def _imports(self, importer: str, name: str) -> bool:
        return importer != name and self.languages[importer].uses_file(self.code[importer], name)

    def keep(self, name: str, content: bytes) -> None:
        """A name that could not be written, or that a folder has too, is left out."""
        is_clashing = any(name.startswith(f"{each}/") or each.startswith(f"{name}/") for each in self.files)
        if is_clashing or len(name) > 1000 or any(len(part.encode()) > 255 for part in name.split("/")):
            raise Unreadable("{file} has a name that cannot be used", file=name[:80])
        self.files[name] = content

    def keep_code(self, code: Code) -> None:
        if len(code.text) > MOST_CODE:
            raise Unreadable("{file} has more than {size} MB of code", file=code.name, size=MOST_CODE >> 20)
        self.keep(code.name, code.content.encode(errors="replace"))
        self.code[code.name], self.languages[code.name] = code.text, code.language


def unpack(entries: list[Entry]) -> Contents:
    contents, room = Contents(), MOST_KEPT
    try:
        found = list(_expanded(entries, contents.unreadable, seen=[], depth=0))
    except Refused as refused:
        return Contents(refusal=refused.why)
    for entry in sorted(found, key=lambda entry: (not CODE.search(entry.name), entry.size, entry.name)):
        try:
            room -= entry.size
            _take(entry, contents, has_room=room >= 0)
        except Unreadable as error:
            contents.unreadable.append(error.why)
    for name in sorted(contents.code, key=lambda name: (len(name), name), reverse=True):  # the latest first
        contents.files.setdefault(COPY_NUMBER.sub("", name), contents.files[name])
    contents.code = dict(sorted(contents.code.items()))
    return contents


def _expanded(
    entries: list[Entry], unreadable: list[Sentence], seen: list[Entry], depth: int
) -> Iterator[Entry]:
    seen += entries
    if escaping := [entry.name for entry in entries if entry.escapes]:
        raise Refused("{file} would be unpacked outside its folder", file=escaping[0][:80])
    if len(seen) > MOST_ENTRIES or depth > DEEPEST:
        raise Refused("it holds more than {count} files, or archives nested too deep", count=MOST_ENTRIES)
    if sum(each.size for each in seen if each.is_packed or is_zip(each)) > MOST_UNPACKED:
        raise Refused("it would take more than {size} MB once unpacked", size=MOST_UNPACKED >> 20)
    for entry in entries:
        if not is_zip(entry):
            if entry.name.rpartition("/")[2]:  # or it is a folder
                yield entry
            continue
        try:
            inner = nested_entries(entry)
        except Unreadable as error:
            unreadable.append(error.why)
            continue
        for each in _expanded(inner, unreadable, seen, depth + 1):
            yield each._replace(name=f"{entry.name}/{each.name}")


def is_zip(entry: Entry) -> bool:
    return entry.name.lower().endswith(".zip")


def _take(entry: Entry, contents: Contents, has_room: bool) -> None:
    if not CODE.search(entry.name):
        contents.others.append(entry.name)
        if OTHER_ARCHIVES.search(entry.name):
            raise Unreadable("{file} is an archive, but not a zip", file=entry.name)
        if has_room:
            contents.keep(entry.name, entry.read())
        return
    if not has_room:
        raise Unreadable(
            "{file} goes beyond the {size} MB of a submission", file=entry.name, size=MOST_KEPT >> 20
        )
    text = UnicodeDammit(entry.read() or b"\n", user_encodings=ENCODINGS).unicode_markup
    if text is None or "\0" in text.rstrip("\0"):
        raise Unreadable("{file} is not text", file=entry.name)
    try:
        found = code_in(entry.name, text)
    except ValueError:
        raise Unreadable("{file} is damaged, or is no notebook", file=entry.name) from None
    for code in found:
        contents.keep_code(code)
