"""The inputs of a question that is no operation. Its answers are compared with the solution's."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from ....spec.core.answers import form_clause
from ....spec.core.space import Space
from ...cases import Case, draws
from ...cases.arguments import CENTERS, DISSIMILARITY, LABELS, MERGES, POINTS, RADIUS, K, Members, Point
from ...cases.case import Arguments
from ...cases.seeds import generator
from ...operations import AnswerShape, Operation
from .values import Values

SIZES = (4, 5, 6, 7, 8, 10) * 4
CLOSE = 1e-6


class Anything(AnswerShape):
    def from_r(self, answer: Any, case: Case) -> Any:
        return answer


class Custom(Operation):
    def __reduce__(self) -> str:  # pyright: ignore[reportIncompatibleMethodOverride]
        return "CUSTOM"


ARGUMENTS = (POINTS, DISSIMILARITY, LABELS, CENTERS, K, MERGES, RADIUS, Members("a"), Members("b"))
CUSTOM = Custom(
    name="custom",
    arguments=tuple(replace(each, is_optional=True) for each in (*ARGUMENTS, Point("x"), Point("y"))),
    answer=Anything("what the text of the lab describes"),
    clauses=(
        form_clause("custom", "Its arguments and its answer are those that the text of the lab describes."),
    ),
)


class Example(NamedTuple):
    arguments: Arguments
    expected: Any = None


def inputs(name: str, seed: int, columns: int | None, most: int, values: Values) -> Iterator[Arguments]:
    """With no ties, which two right programs could break in two ways."""
    rng = generator(f"custom/{name}", seed)
    for index, size in enumerate(SIZES):
        n = min(size, most)
        cloud = np.round(10 * rng.normal(size=(n, columns or 2 + index % 2)), 3)
        case = values.fitted(Case("", CUSTOM, {"points": cloud}))
        if not values.allow(case):
            continue
        points, k, order = case.arguments["points"], int(rng.integers(2, 4)), rng.permutation(n)
        space = Space(points)
        merges = draws.merges(rng, space)
        merges[:, 2].sort()
        yield {
            "points": points,
            "dissimilarity": space.table,
            "labels": rng.permutation(np.arange(n) % k),
            "centers": points[order[:k]],
            "k": k,
            "merges": merges,
            "radius": round(0.9 * float(np.median(space.table)), 2),
            "a": sorted(order[:k].tolist()),
            "b": sorted(order[k:].tolist()),
            "x": points[0],
            "y": points[1],
        }


def is_same(got: Any, expected: Any) -> bool:
    """Equal, but for the last digits of real numbers."""
    match got, expected:
        case dict(), dict():
            return got.keys() == expected.keys() and all(is_same(got[key], expected[key]) for key in got)
        case list(), list():
            return len(got) == len(expected) and all(map(is_same, got, expected))
        case int() | float(), float():
            return _is_close(got, expected)
        case float(), int():
            return _is_close(expected, got)
    return got == expected


def _is_close(number: float, real: float) -> bool:
    try:
        return math.isclose(number, real, rel_tol=CLOSE, abs_tol=1e-9) or (
            math.isnan(number) and math.isnan(real)
        )
    except OverflowError:  # a whole number beyond every real one
        return False
