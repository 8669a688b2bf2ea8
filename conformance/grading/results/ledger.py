"""What we wrote in the results, so that what a person wrote there can be told from it."""

from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field, ValidationError

from ....reports.files import write_atomically
from ....reports.grading.record import number
from ....reports.spreadsheet import as_mark
from ....spec import InputError

LEDGER = "ledger.json"


def _value(text: str) -> str:
    """The same, however a spreadsheet or a platform spells it."""
    mark = as_mark(text)
    return " ".join(text.split()) if mark is None else number(round(mark, 2))


def is_same(one: str, other: str) -> bool:
    return _value(one) == _value(other)


class Cell(BaseModel):
    """The history of one cell of grades.csv or of a gradebook."""

    written: list[str] = []  # what our file holds; while it is being replaced, the old value too
    known: list[str] = []  # every value so far, any of which a download may bring back
    kept: str = ""  # the latest that a person gave
    rival: str = ""  # the platform's, if it changed at the same time
    is_mark: bool = False  # in grades.csv, as opposed to a note that a person added
    is_just_typed: bool = Field(default=False, exclude=True)

    def notice_typed(self, text: str) -> None:
        """Our own file holds this. Emptying a cell there takes back what was kept."""
        if _value(text) not in (self.written or [""]):
            self.kept, self.rival, self.is_just_typed = self.write(text), "", bool(text)

    def notice_downloaded(self, text: str) -> None:
        if text and _value(text) not in self.known:
            self.known.append(_value(text))
            self.kept, self.rival = (self.kept, text) if self.is_just_typed else (text, "")

    def write(self, text: str) -> str:
        self.written.append(_value(text))
        if _value(text) not in self.known:
            self.known.append(_value(text))
        return text

    def write_beside(self, comment: str) -> str:
        """Our comment follows the one that is kept."""
        return self.write(self.kept if comment in self.kept else f"{self.kept}\n{comment}".strip())


Cells = dict[str, dict[str, Cell]]  # by row, then by column


class Ledger(BaseModel):
    format: Literal[1] = 1
    titles: list[str] = []  # the assignment's and its questions'
    files: dict[str, str] = {}  # the digest of each
    students: dict[str, str] = {}  # each label so far, with its number on the platform
    canvas_column: str | None = None
    grades: Cells = {}
    gradebooks: Cells = {}

    @property
    def cells(self) -> list[Cell]:
        return [cell for row in (*self.grades.values(), *self.gradebooks.values()) for cell in row.values()]

    def settle(self) -> None:
        """The new files are all in place."""
        for cell in self.cells:
            del cell.written[:-1]

    def save(self, folder: Path) -> None:
        write_atomically(folder / LEDGER, self.model_dump_json() + "\n")


def cell_at(cells: Cells, row: str, column: str) -> Cell:
    return cells.setdefault(row, {}).setdefault(column, Cell())


def read_ledger(folder: Path) -> Ledger | None:
    try:
        return Ledger.model_validate_json((folder / LEDGER).read_bytes())
    except FileNotFoundError:
        return None
    except ValidationError:
        raise InputError(
            f"{folder / LEDGER} is damaged, or comes from a later clusterspec. Move it away and run again: "
            "the marks that you typed are then found in the other files"
        ) from None
