"""What is asked, how its numbers and clusters are written, and what comes out."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal, localcontext
from functools import cached_property
from typing import Any

import numpy as np

from ...reports.document import Document
from ...reports.spreadsheet import as_csv, as_text
from ...spec.beyond.dbscan import NOISE
from ...spec.core.arrays import Floats, Integers
from ...spec.core.errors import check_k
from ...spec.core.space import InputError, Space
from ...spec.core.verdict import Verdict
from ...spec.core.wording import LONGEST_LIST, Sentence
from ...spec.inertia import Inertia
from ..datafiles import Data

STEP_BY_STEP = 12  # points, up to which every table is shown unasked
MOST_DETAILED = 60  # points, up to which they are listed, and steps can be asked for


@dataclass(frozen=True)
class Exercise:
    data: Data
    method: str
    document: Document
    metric: str = "euclidean"
    k: int | None = None
    radius: float | None = None
    min_points: int | None = None
    partition: list[str] | None = None  # a label for each point
    starts: Sequence[Floats | str] = ()  # for each run: its centers, or what a person typed for them
    restarts: int | None = None
    seed: int = 0
    steps: bool | None = None
    decimals: int | None = None

    def __post_init__(self) -> None:
        self.document.names = self.names
        if self.space.n < 2:
            raise InputError(
                Sentence("{source} holds one point, and clustering needs two", source=self.data.source)
            )
        if self.k is not None:
            check_k(self.k, self.n)
        if self.steps and not self.is_small:
            raise InputError(
                Sentence(
                    "steps are shown for up to {most} points, and there are {n}", most=MOST_DETAILED, n=self.n
                )
            )

    @cached_property
    def space(self) -> Space:
        return Space(**self.objects, weights=self.data.weights)

    @cached_property
    def names(self) -> list[str]:
        return self.data.names_from(1)

    @property
    def n(self) -> int:
        return self.data.n

    @property
    def objects(self) -> dict[str, Any]:
        return self.data.objects | {"metric": self.metric}

    @property
    def is_small(self) -> bool:
        return self.n <= MOST_DETAILED

    @property
    def shows_tables(self) -> bool:
        return self.n <= STEP_BY_STEP if self.steps is None else self.steps

    @property
    def shows_steps(self) -> bool:
        """For steps that take a line each."""
        return self.is_small and self.steps is not False

    @property
    def has_centers(self) -> bool:
        """Centers of gravity, and so inertia, need points and the Euclidean distance."""
        return self.space.has_points and self.space.metric.is_euclidean

    def number(self, value: float, extra: int = 0, scale: float | None = None) -> str:
        """Two decimals, or as many as give `scale` three digits."""
        scale = abs(value) if scale is None else scale
        if value and not 1e-7 < max(scale, abs(value)) < 1e16:
            return self.document.numeral(f"{value:.{3 + extra}g}")
        usual = max(2, 2 - math.floor(math.log10(scale))) if scale else 2
        with localcontext(rounding=ROUND_HALF_UP):  # 2.125 is 2.13, as on paper
            text = (
                f"{Decimal(f'{value:.15g}'):z.{(usual if self.decimals is None else self.decimals) + extra}f}"
            )
        return self.document.numeral(text.rstrip("0").rstrip(".") if "." in text else text)

    def inertias(self, inertia: Inertia) -> dict[str, str]:
        """Within, between, total and the sum of squares, less what rounding leaves of a 0."""
        values = inertia._asdict() | {"sum": self.n * inertia.within}
        return {name: self.number(x * (x > 1e-24 * inertia.total)) for name, x in values.items()}

    def point(self, coordinates: Floats) -> str:
        shown = [
            self.number(x, scale=spread or None) for x, spread in zip(coordinates, self._spreads, strict=True)
        ]
        return shown[0] if len(shown) == 1 else f"({self.document.listed(shown, LONGEST_LIST)})"

    def points(self, rows: Floats) -> str:
        return self.document.listed(map(self.point, rows), 20)

    def group(self, members: Iterable[int], most: int = STEP_BY_STEP) -> str:
        """Among many, points that follow each other in the data are written as a range."""
        ranks = sorted(members)
        if not STEP_BY_STEP < self.n <= most:
            return "{" + self.document.listed((self.names[x] for x in ranks), most) + "}"
        words = []
        for run in np.split(ranks, np.flatnonzero(np.diff(ranks) > 1) + 1):
            names = [self.names[x] for x in run]
            words += [f"{names[0]} … {names[-1]}"] if len(names) > 3 else names
        return "{" + self.document.listed(words) + "}"

    def choices(self, texts: Sequence[str], in_full: bool = True) -> str:
        """Between semicolons, as each may hold commas."""
        most = MOST_DETAILED + STEP_BY_STEP if in_full else 2
        rest = [f"… +{len(texts) - most}"] if len(texts) > most else []
        return self.document.words("; ").join([*texts[:most], *rest])

    @cached_property
    def _spreads(self) -> list[float]:
        return np.ptp(self.space.data, axis=0).tolist()


@dataclass(frozen=True)
class Solution:
    verdict: Verdict
    labels: Integers | None = None
    merges: Floats | None = None

    def labels_csv(self, names: Sequence[str]) -> str:
        if self.labels is None:
            raise InputError(Sentence("--labels needs a partition: give -k"))
        numbers = np.where(self.labels == NOISE, NOISE, self.labels + 1).tolist()
        return as_csv([("name", "class"), *zip(map(as_text, names), numbers, strict=True)])

    def merges_csv(self) -> str:
        rows = [] if self.merges is None else self.merges.tolist()
        return as_csv([("a", "b", "height", "size"), *((int(a), int(b), h, int(n)) for a, b, h, n in rows)])
