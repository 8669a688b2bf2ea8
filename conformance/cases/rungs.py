"""Large inputs, in the shapes on which libraries switch to another formula."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.random import Generator

from ...spec.core.arrays import Floats
from .case import Case, Tag
from .edits import with_coordinates
from .seeds import case_id, generator
from .suite import completed

if TYPE_CHECKING:
    from ..operations import Operation

SIZES = tuple(500 * 2**rung for rung in range(12))
LARGEST_TABLE = 2000  # that is worth sending as text


def _cloud(rng: Generator, n: int, columns: int = 2) -> Floats:
    """Longer than it is wide, or k-means would turn about in it for hundreds of iterations."""
    points = rng.normal(size=(n, columns))
    points[:, 0] *= 2 * columns
    return points


class Shape(NamedTuple):
    name: str
    points: Callable[[Generator, int], Floats]
    sizes: tuple[int, ...] = SIZES[1::2]  # a formula that takes over at some size is still there above it
    is_float32: bool = False


TIMED = Shape("large", _cloud, SIZES)
SHAPES = (
    TIMED,
    Shape("wide", lambda rng, n: _cloud(rng, n, 40), SIZES[1:8:2]),
    Shape("offset", lambda rng, n: _cloud(rng, n) + 2.0**30),
    Shape("duplicated", lambda rng, n: rng.choice(_cloud(rng, n // 10), n)),
    Shape("float32", lambda rng, n: _cloud(rng, n) + 1000, is_float32=True),
)


class Rung(NamedTuple):
    operation: "Operation"
    method: str | None
    shape: Shape
    n: int

    @property
    def id(self) -> str:
        name = f"large-{self.n}" if self.shape is TIMED else f"large-{self.shape.name}-{self.n}"
        return case_id(self.operation.name, self.method, name)

    def cases(self, seed: int) -> Iterator[Case]:
        """The same cloud, with its other arguments in each form that an engine may take."""
        operation, rng = self.operation, generator(self.id, seed)
        data = {"points": self.shape.points(rng, self.n)}
        for draw in operation.cases.on_a_ladder or (operation.cases.draw,):
            arguments = completed(rng, operation, self.method, data, draw, with_options=False)
            case = Case(self.id, operation, arguments, tags=frozenset([Tag.RUNG]))
            if self.shape.is_float32:
                case = with_coordinates(case, lambda rows: rows.astype(np.float32))
                case = replace(case, tags=case.tags | {Tag.FLOAT32})
            yield case


def rungs(operation: "Operation", method: str | None, shape: Shape) -> list[Rung]:
    if not operation.cases.rounds or not operation.cases.scales:
        return []
    if shape is not TIMED and "points" not in operation.names:
        return []
    holds_a_table = operation.answer.is_quadratic or operation.names[0] == "dissimilarity"
    return [Rung(operation, method, shape, n) for n in shape.sizes if n <= LARGEST_TABLE or not holds_a_table]


def rung_named(operation: "Operation", id: str) -> Rung | None:
    every = (rungs(operation, method, shape) for method in operation.methods or [None] for shape in SHAPES)
    return next((rung for ladder in every for rung in ladder if rung.id == id), None)
