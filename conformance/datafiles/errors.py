"""The errors of the reader."""

from collections.abc import Callable, Sequence
from typing import Any, Self

from ...spec.core.errors import InputError
from ...spec.core.wording import Sentence


class ReadError(InputError):
    """A file is not understood. The reason is a sentence, so that it can be translated."""

    def __init__(self, template: str, /, cell_at: tuple[int, int] | None = None, **facts: Any) -> None:
        super().__init__(template)
        self.sentence = Sentence(template, **facts)
        self.cell_at = cell_at  # the row and the column, if one cell is no number
        self.names: Sequence[str] | None = None

    def naming(self, names: Sequence[str]) -> Self:
        """Call the points of the sentence by these names."""
        self.names = names
        return self

    def followed_by(self, advice: Sentence) -> "ReadError":
        return ReadError("{fault}. {advice}", self.cell_at, fault=self.sentence, advice=advice)

    def say(self, translate: Callable[[str], str] = str) -> str:
        return self.sentence.say(self.names, translate)

    def __str__(self) -> str:
        return self.say()


class Ambiguous(ReadError):
    """A file has several readings, and only the user can choose."""
