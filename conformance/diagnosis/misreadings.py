"""Answers that are right, but to another question. These follow from an operation's arguments."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from ...spec.core.arrays import Floats
from ...spec.core.space import Space
from ...spec.core.wording import Sentence
from ..cases import Case
from ..cases.arguments import Count, Length
from ..cases.edits import restricted, with_coordinates
from ..operations.core.mistakes import Misreading, Seen
from ..operations.core.other_distances import OTHER_DISTANCES, Distance, table_of

Changes = dict[str, Any] | None


def misreadings(case: Case) -> Iterator[Misreading]:
    operation = case.operation
    if "weights" in operation.names:
        yield Misreading(Sentence("it ignores the weights"), lambda weights: {"weights": None})
        yield Misreading(Sentence("it squares the weights"), lambda weights: {"weights": weights**2})
    if choice := operation.choice:
        for value in choice.values:
            said = Sentence("it answers as if `{name}` were {value}", name=choice.name, value=value)
            yield Misreading(said, _changed(choice.name, lambda _, value=value: value))
    for argument in operation.arguments:
        if isinstance(argument, Length):
            yield from _other_lengths(argument.name)
        if isinstance(argument, Count):
            yield from _other_counts(argument.name)
    yield Misreading(Sentence("it leaves out the last point"), _without(-1))
    yield Misreading(Sentence("it leaves out the first point"), _without(0))
    if "dissimilarity" in operation.names:
        for sentence, distance in OTHER_DISTANCES:
            yield Misreading(sentence, _under(distance))
        yield from _other_tables()
    if "points" in operation.names:
        yield from _other_points()


def _changed(name: str, change: Callable[[Any], Any]) -> Callable[[Seen], Changes]:
    def changes(seen: Seen) -> Changes:
        if name not in seen.case.arguments:
            return None
        changed = {name: change(seen.case.arguments[name])}
        return changed if seen.case.having(**changed).is_valid else None

    return changes


def _without(point: int) -> Callable[[Seen], Changes]:
    def changes(seen: Seen) -> Changes:
        case = restricted(seen.case, np.delete(np.arange(seen.case.size), point))
        return case.arguments if case.is_valid and case.cluster_count == seen.case.cluster_count else None

    return changes


def _other_lengths(name: str) -> Iterator[Misreading]:
    said = Sentence("it compares squared distances with the unsquared {name}", name=name)
    yield Misreading(said, _changed(name, np.sqrt))
    said = Sentence("it compares distances with the square of the {name}", name=name)
    yield Misreading(said, _changed(name, np.square))
    for factor in (0.5, 2):
        said = Sentence("it uses {factor} times the {name}", factor=factor, name=name)
        yield Misreading(said, _changed(name, lambda length, factor=factor: factor * length))


def _other_counts(name: str) -> Iterator[Misreading]:
    said = Sentence("it is off by one: its answers are right for {name} + 1", name=name)
    yield Misreading(said, _changed(name, lambda count: count + 1))
    said = Sentence("it is off by one: its answers are right for {name} − 1", name=name)
    yield Misreading(said, _changed(name, lambda count: count - 1))


def on_table(table: Floats) -> dict[str, Any]:
    return {"dissimilarity": table, "points": None, "metric": None}


def _under(distance: Distance) -> Callable[..., Changes]:
    return lambda points, metric="euclidean": on_table(table_of(distance, points, points, metric))


def _other_tables() -> Iterator[Misreading]:
    def changed(change: Callable[[Floats], Floats]) -> Callable[[Space], Changes]:
        return lambda space: on_table(change(space.table))

    yield Misreading(Sentence("it works on squared distances"), changed(np.square))
    yield Misreading(
        Sentence("it takes the rows of the table of distances for points"),
        changed(lambda table: Space(table).table),
    )
    yield Misreading(Sentence("it cuts the distances to whole numbers"), changed(np.trunc))
    for decimals in range(4):
        said = Sentence("it rounds the distances to {decimals} decimals before using them", decimals=decimals)
        yield Misreading(said, changed(lambda table, decimals=decimals: np.round(table, decimals)))


def _other_points() -> Iterator[Misreading]:
    def changed(change: Callable[[Floats, Floats], Floats]) -> Callable[[Seen, Floats], Changes]:
        """`change` takes some rows of coordinates, and the points."""
        return lambda seen, points: with_coordinates(seen.case, lambda rows: change(rows, points)).arguments

    def rescaled(spread: Callable[[Floats], Floats]) -> Callable[[Seen, Floats], Changes]:
        return changed(lambda rows, points: rows / np.where(spread(points) > 0, spread(points), 1))

    yield Misreading(
        Sentence("it cuts the coordinates to whole numbers"), changed(lambda rows, _: np.trunc(rows))
    )
    for spread in (lambda x: x.std(axis=0), lambda x: x.std(axis=0, ddof=1), lambda x: np.ptp(x, axis=0)):
        yield Misreading(Sentence("it rescales each column first, which was not asked"), rescaled(spread))
