"""Finding the points that an answer names."""

import re
from collections.abc import Iterable, Sequence

import numpy as np

from ....spec.core.answers import Malformed
from ....spec.core.arrays import first
from ....spec.core.wording import Sentence
from ..cells.text import key_of, listed
from ..errors import Ambiguous, ReadError
from .record import Data

AROUND = "{}()[]'\" "
BETWEEN_MEMBERS = (
    r"[+,;∪|&]",
    " and | et ",
    "/",
    r"[\s-]+",
    "",
)  # each is tried on the parts that are still no name


def _values_listed(data: Data, text: str) -> list[str] | None:
    """Textbooks write a cluster on a line as its numbers. These are they, if the text has them all, once."""
    if data.names or data.points is None or data.points.shape[1] > 1:
        return None
    values, written = data.points[:, 0].tolist(), re.findall(r"-?\d+(?:\.\d+)?", text)
    spelling = {float(number): number for number in written}
    is_whole_line = len(spelling) == len(written) == data.n and spelling.keys() == set(values)
    return [spelling[value] for value in values] if is_whole_line else None


class Directory:
    """The points by their names, or by their numbers if the data or the answer uses no names."""

    def __init__(self, data: Data, answer: Iterable[str] = (), may_list_values: bool = False) -> None:
        text = " ".join(answer)
        has_no_words = bool(text) and not any(map(str.isalpha, text))
        is_numbered = not data.names or (has_no_words and not any(name[0].isdigit() for name in data.names))
        self.source, self.given_names = data.source, data.names
        self.first_point = 0 if is_numbered and re.search(r"\b0\b", text) else 1
        self.names = [str(self.first_point + x) for x in range(data.n)] if is_numbered else data.names_from(1)
        self.is_by_value = False
        if may_list_values and (values := _values_listed(data, text)) and values != self.names:
            if set(values) == set(self.names):
                raise Ambiguous(
                    "the answer may list the points of {source} by their values, or by their rows: "
                    "give them names in both files",
                    source=data.source,
                )
            self.names, self.is_by_value = values, True
        # Newick writes an underscore for a space.
        self.points = {key_of(name).replace(" ", "_"): x for x, name in enumerate(self.names)}
        self.points |= {key_of(name): x for x, name in enumerate(self.names)}
        self.points |= {name: x for x, name in enumerate(self.names)}

    def point(self, name: str) -> int | None:
        return self.points.get(name, self.points.get(key_of(name)))

    def members(self, text: str, separators: tuple[str, ...] = BETWEEN_MEMBERS) -> list[int]:
        """Read {A, B}, ((A, B), C), A+B, A/B, A B or AB. The list is empty if some part names no point."""
        for name in (text.strip(), text.strip(AROUND)):
            if (point := self.point(name)) is not None:
                return [point]
        may_be_one_number = text.strip(AROUND).isdigit() and len(self.names) > 9
        if not separators or (separators == ("",) and may_be_one_number):
            return []
        parts = [part for part in re.split(separators[0], text) if part.strip(AROUND)]
        parts = [part for part in parts if part.strip() not in ("and", "et") or len(parts) == 1]
        groups = [self.members(part, separators[1:]) for part in parts]
        return [point for group in groups for point in group] if all(groups) else []

    def require_each_once(self, points: Sequence[int]) -> None:
        counts = np.bincount(points, minlength=len(self.names))
        if at := first(counts != 1):
            raise Malformed(
                "{name} must appear once, and appears {count} times", name=self.names[at[0]], count=counts[at]
            )

    def unknown(self, place: Sentence | str, text: str) -> ReadError:
        return ReadError(
            "{place}: {text} is not a list of points of {source}, which are called {names}",
            place=place,
            text=repr(text[:60]),
            source=self.source,
            names=listed(self.given_names or self.names, 3),
        )
