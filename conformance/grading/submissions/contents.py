"""What one submission holds, unpacked within limits, and which of its files may answer a question."""

import hashlib
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from bs4 import UnicodeDammit

from ....spec.core.wording import Sentence
from ...datafiles.sheets import ENCODINGS
from .archives import Entry, Unreadable, nested_entries

CODE = re.compile(r"(?i)\.(py|ipynb)(\.txt|\.json)?$")  # a browser may add the second suffix
OTHER_ARCHIVES = re.compile(r"(?i)\.(rar|7z|tar|tgz|tar\.\w+)$")
WRITES_FILE = re.compile(r"\s*%%(?:write)?file +(\w+\.py) *\n")
COPY_NUMBER = re.compile(r"(-\d+| ?\(\d+\))(?=\.py$)")  # which a platform adds to a name that it has seen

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
    files: dict[str, bytes] = field(default_factory=dict)  # as the student's process finds them
    others: list[str] = field(default_factory=list)  # the names of what is not code
    unreadable: list[Sentence] = field(default_factory=list)
    refusal: Sentence | None = None

    @property
    def digest(self) -> str:
        files = {name: hashlib.sha256(content).hexdigest() for name, content in self.files.items()}
        return hashlib.sha256(repr(vars(self) | {"code": None, "files": files}).encode()).hexdigest()

    def candidates(self, function: str) -> list[str]:
        """The files that define the function, or else mention it, less the helpers and copies of others."""
        defines = rf"(def|class)\s+{function}\b"
        patterns = rf"(?m)^({defines}|{function}\s*=)", defines, rf"\b{function}\b", r"import\s+\*", ""
        found = next(filter(None, (self._having(pattern) for pattern in patterns)), [])[:MOST_SEARCHED]
        mains = [name for name in found if not any(self._imports(other, name) for other in found)]
        return sorted({self.code[name]: name for name in reversed(mains or found)}.values())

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

    def _having(self, pattern: str) -> list[str]:
        return [name for name, text in self.code.items() if re.search(pattern, text)]

    def _imports(self, importer: str, name: str) -> bool:
        pattern = rf"(?m)^[ \t]*(from|import) [\w., ]{{0,200}}\b{re.escape(PurePosixPath(name).stem)}\b"
        return importer != name and name.endswith(".py") and bool(re.search(pattern, self.code[importer]))

    def keep(self, name: str, content: bytes) -> None:
        """A name that could not be written, or that a folder has too, is left out."""
        is_clashing = any(name.startswith(f"{each}/") or each.startswith(f"{name}/") for each in self.files)
        if is_clashing or len(name) > 1000 or any(len(part.encode()) > 255 for part in name.split("/")):
            raise Unreadable("{file} has a name that cannot be used", file=name[:80])
        self.files[name] = content

    def keep_code(self, name: str, text: str, content: str | None = None) -> None:
        if len(text) > MOST_CODE:
            raise Unreadable("{file} is too large", file=name)
        self.keep(name, (content or text).encode(errors="replace"))
        self.code[name] = text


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
            yield from [entry] * bool(entry.name.rpartition("/")[2])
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
    if not (suffix := CODE.search(entry.name)):
        contents.others.append(entry.name)
        if OTHER_ARCHIVES.search(entry.name):
            raise Unreadable("{file} is an archive, but not a zip", file=entry.name)
        if has_room:
            contents.keep(entry.name, entry.read())
        return
    if not has_room:
        raise Unreadable("{file} is too large", file=entry.name)
    stem = entry.name[: suffix.start()]
    text = UnicodeDammit(entry.read() or b"\n", user_encodings=ENCODINGS).unicode_markup
    if text is None or "\0" in text.rstrip("\0"):
        raise Unreadable("{file} is not text", file=entry.name)
    if suffix[1].lower() == "py" and not re.match(r'\s*\{\s*"(cells|metadata|nbformat)"', text):
        contents.keep_code(f"{stem}.py", re.sub(r"\r\n?", "\n", text))
    else:
        _take_notebook(stem, _cells(text, entry.name), contents)


def _take_notebook(stem: str, cells: list[str], contents: Contents) -> None:
    for at, cell in enumerate(cells):
        if magic := WRITES_FILE.match(cell):
            contents.keep_code(str(PurePosixPath(stem).parent / magic[1]), cell[magic.end() :])
            cells[at] = ""
    contents.keep_code(f"{stem}.ipynb", "\n".join(cells), json.dumps(cells))


def _cells(text: str, name: str) -> list[str]:
    try:
        cells = json.loads(text)["cells"]
        return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    except (ValueError, LookupError, TypeError, RecursionError):
        raise Unreadable("{file} is damaged, or is no notebook", file=name) from None
