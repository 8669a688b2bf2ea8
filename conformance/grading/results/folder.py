"""Replacing the files of the results. Only what is exactly as we wrote it is ever deleted."""

import hashlib
import tempfile
from collections.abc import Collection
from datetime import datetime
from pathlib import Path

from ....reports.files import write_atomically


class Folder:
    def __init__(self, path: Path, digests: dict[str, str]) -> None:
        """`digests` are those of the files that we wrote, and are kept up to date."""
        self.path, self.digests = path, digests
        self.earlier: Path | None = None  # where this run has moved the files that a person changed

    def write(self, name: str, content: str | bytes) -> None:
        data = content.encode(errors="replace") if isinstance(content, str) else content
        found = self._digest_of(name)
        if found != _digest(data):
            if found not in (None, self.digests.get(name)):
                self._keep_a_copy(name)
            write_atomically(self.path / name, data)
        self.digests[name] = _digest(data)

    def remove_all_but(self, fresh: Collection[str]) -> list[str]:
        """Gives the names of the stale files."""
        removed = []
        for name in sorted(self.digests.keys() - set(fresh)):
            if found := self._digest_of(name):
                if found != self.digests[name]:
                    self._keep_a_copy(name)
                (self.path / name).unlink()
                removed.append(name)
            del self.digests[name]
        return removed

    def _digest_of(self, name: str) -> str | None:
        file = self.path / name
        return _digest(file.read_bytes()) if file.is_file() else None

    def _keep_a_copy(self, name: str) -> None:
        if self.earlier is None:
            (self.path / "earlier").mkdir(exist_ok=True)
            when = f"{datetime.now().astimezone():%Y-%m-%d-%Hh%M}-"
            self.earlier = Path(tempfile.mkdtemp(prefix=when, dir=self.path / "earlier"))
        write_atomically(self.earlier / name, (self.path / name).read_bytes())


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
