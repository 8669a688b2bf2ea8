"""What an exercise is about: points with their names and weights, or a table of dissimilarities."""

from dataclasses import dataclass, replace
from typing import Any

from ....spec.beyond.standardize import standardized
from ....spec.core.arrays import Floats
from ....spec.core.wording import Sentence
from ..errors import ReadError

# For each value of --standardize: the scaling, what a sum of squares is divided by, and how to say so.
SCALINGS = {
    "z-score": ("z-score", "n", Sentence("columns turned into z-scores, dividing by n")),
    "z-score-sample": ("z-score", "n-1", Sentence("columns turned into z-scores, dividing by n−1")),
    "min-max": ("min-max", "n", Sentence("columns scaled from 0 to 1")),
}


@dataclass(frozen=True)
class Data:
    source: str
    notes: tuple[Sentence, ...]  # what was read, and what was left out
    n: int
    names: list[str] | None
    points: Floats | None = None
    dissimilarity: Floats | None = None
    weights: Floats | None = None
    is_doubtful: bool = False  # the first point could have been a header
    warnings: tuple[Sentence, ...] = ()  # columns that were taken for coordinates, perhaps wrongly
    titles: tuple[str, ...] = ()  # of the coordinates, or else their numbers in the file
    full_similarity: float | None = None  # from which the file's similarities were subtracted

    @property
    def objects(self) -> dict[str, Any]:
        """As engines and checks take them."""
        return {"points": self.points, "dissimilarity": self.dissimilarity}

    def names_from(self, start: int) -> list[str]:
        return self.names or [str(rank) for rank in range(start, start + self.n)]

    def notes_from(self, start: int) -> tuple[Sentence, ...]:
        numbering = Sentence("points are called {first}, {second} and so on", first=start, second=start + 1)
        return self.notes if self.names else (*self.notes, numbering)

    def scaled(self, name: str | None) -> "Data":
        """With its columns standardized in the way that has this name in `SCALINGS`, if any."""
        if name is None:
            return self
        if self.points is None:
            raise ReadError(
                "--standardize needs points, but {source} is a table of dissimilarities", source=self.source
            )
        scaling, divisor, note = SCALINGS[name]
        return replace(self, points=standardized(self.points, scaling, divisor), notes=(*self.notes, note))

    def refuse_doubtful_header(self, answered: int) -> None:
        """An answer about one point fewer may be right, if our first point was a header."""
        if self.is_doubtful and answered == self.n - 1:
            raise ReadError(
                "{source} has one point too many: if its first row is a header, give --header 1",
                source=self.source,
            )
