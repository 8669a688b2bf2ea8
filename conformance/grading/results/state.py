"""What has been graded, each result saved under a key as soon as it is known."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

from pydantic import ValidationError

from ....reports.files import write_atomically
from ....reports.grading.record import Graded, Marksheet


class State:
    def __init__(self, out: Path) -> None:
        self.folder = out / "state"
        self.new_folders = [path for path in (self.folder, out, *out.parents) if not path.exists()]
        self.new_files: list[Path] = []

    def load(self, key: str) -> Graded | None:
        try:
            return Graded.model_validate_json((self.folder / f"{key}.json").read_bytes())
        except (FileNotFoundError, ValidationError):
            return None

    def save(self, key: str, result: Graded) -> None:
        self.new_files.append(self.folder / f"{key}.json")
        write_atomically(self.new_files[-1], result.model_dump_json())

    def sheets(self) -> Iterator[Marksheet]:
        """Those of every run so far."""
        return (result.sheet for file in self.folder.glob("*.json") if (result := self.load(file.stem)))

    def undo(self) -> None:
        """Leave no trace of this run."""
        for file in self.new_files:
            file.unlink(missing_ok=True)
        for folder in self.new_folders:
            with contextlib.suppress(OSError):
                folder.rmdir()
