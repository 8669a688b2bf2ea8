"""The cases of an operation: many small ones from every family, then a few larger ones."""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from typing import TYPE_CHECKING

from numpy.random import Generator

from ...spec.core.arrays import Floats
from ...spec.core.space import Space
from . import draws, families
from .case import Arguments, Case, Tag, space_of
from .explored import explored_clouds
from .seeds import case_id, generator

if TYPE_CHECKING:
    from ..operations import Operation

Draw = Callable[[Generator, Space], Arguments]

SIZES = (3, 4, 5, 6, 8, 4, 2, 7, 5, 10, 3, 13, 6, 9, 16)
LARGER = (
    (27, families.offset),
    (33, families.grid),
    (40, families.path_table),
    (55, families.islands),
    (70, families.blobs),
    (120, families.islands),
    (140, families.duplicates),
    (270, families.far),
    (300, families.normal),
)
LARGEST = ((1050, families.far), (1100, families.normal))  # for the operations that take linear time
THOROUGH = 12  # times as many cases


@dataclass(frozen=True, kw_only=True)
class Cases:
    """How the cases of an operation are drawn, beyond their cloud or table, metric and weights."""

    draw: Draw = lambda rng, space: {}  # the other arguments
    allows: Callable[[Case], bool] = lambda case: True  # beyond what each argument asks by itself
    aimed: Callable[["Operation", int, int], Iterable[Case]] = lambda operation, seed, effort: ()
    rounds: float = 4  # of the families of clouds, in a default run; with 0, there are only the aimed cases
    least_size: int = 2
    largest_size: int = 300  # 1,100 suits an operation that takes linear time
    manhattan_share: float = 0.2
    for_each_metric: int = len(SIZES)  # small cases, for an engine that declares more metrics
    scales: bool = True  # to the sizes of `--large`
    # In place of `draw` at those sizes, one for each form of the arguments.
    on_a_ladder: tuple[Draw, ...] = ()


@cache
def suite(operation: "Operation", seed: int = 0, thorough: bool = False) -> list[Case]:
    """The smallest first. A thorough suite holds the default one."""
    effort, cases = THOROUGH if thorough else 1, []
    if operation.cases.rounds:
        for method in operation.methods or (None,):
            cases += _from_families(operation, method, seed, effort)
    cases += operation.cases.aimed(operation, seed, effort)
    return sorted((case for case in cases if case.is_valid), key=lambda case: case.size)


def drawn(
    operation: "Operation", method: str | None, name: str, seed: int, family: families.Family, n: int
) -> Case:
    """The case of this name, on a cloud or a table of this family."""
    id = case_id(operation.name, method, name)
    rng = generator(id, seed)
    data = {"dissimilarity" if family in families.TABLES else "points": family(rng, n)}
    return Case(id, operation, completed(rng, operation, method, data), as_table=rng.random() < 0.3)


def completed(
    rng: Generator,
    operation: "Operation",
    method: str | None,
    data: Arguments,
    draw: Draw | None = None,
    with_options: bool = True,
) -> Arguments:
    """Complete `points` or `dissimilarity` into the arguments of an operation."""
    choice, names = operation.choice, operation.names
    if with_options:
        data = _with_options(rng, operation, method, data)
    space = space_of(data)
    if "points" not in names and "dissimilarity" in names:
        data = {"dissimilarity": space.table}
    values = data | (draw or operation.cases.draw)(rng, space) | ({choice.name: method} if choice else {})
    kinds = {argument.name: argument for argument in operation.arguments}
    return {name: kinds[name].typed(value) for name, value in values.items() if name in kinds}


def _with_options(rng: Generator, operation: "Operation", method: str | None, data: Arguments) -> Arguments:
    choice, names = operation.choice, operation.names
    takes_metric = "points" in data and "metric" in names and not needs_euclidean(operation, method)
    if takes_metric and rng.random() < operation.cases.manhattan_share:
        data = data | {"metric": data.get("metric", "manhattan")}
    takes_weights = "weights" in names and (choice is None or choice.takes_weights(str(method)))
    if takes_weights and rng.random() < 0.25:
        data = data | {"weights": draws.weights(rng, space_of(data).n)}
    return data


def without_options(case: Case) -> Case:
    """Larger cases are few, so they use no option that would keep an engine from getting them."""
    return case.having(**{each.name: None for each, _ in case.given() if each.is_opt_in})


def larger_sizes(operation: "Operation", effort: int) -> Iterator[tuple[str, families.Family, int]]:
    """The name, the family and the size of each larger case."""
    for n, family in (*LARGER, *LARGEST):
        repeats = (3 if n < 35 else 1) * (1 + effort // 4)
        if n <= operation.cases.largest_size:
            yield from ((f"n{n}-{index}", family, n) for index in range(repeats))


def _from_families(operation: "Operation", method: str | None, seed: int, effort: int) -> Iterator[Case]:
    shares = _shares(operation, method)
    for rank, (family, share) in enumerate(shares.items()):
        start = 4 * rank if share == 1 else 0  # or the rare families would all meet the same few sizes
        for index in range(math.ceil(share * operation.cases.rounds * effort)):
            name, n = f"{family.__name__}-{index}".replace("_", "-"), SIZES[(start + index) % len(SIZES)]
            yield drawn(operation, method, name, seed, family, n)
    for index, points in enumerate(explored_clouds(seed, 12 * effort)):
        case = drawn(operation, method, f"explored-{index}", seed, _always(points), len(points))
        yield replace(case, tags=frozenset([Tag.EXPLORED]))
    for name, family, n in larger_sizes(operation, effort):
        if shares.get(family) != 0:
            yield without_options(drawn(operation, method, name, seed, family, n))


def _shares(operation: "Operation", method: str | None) -> dict[families.Family, int]:
    if "dissimilarity" not in operation.names or needs_euclidean(operation, method):
        table_share = 0
    else:  # tables are all that some operations are about
        table_share = 1 if "points" in operation.names else 4
    return families.CLOUDS | {family: share * table_share for family, share in families.TABLES.items()}


def needs_euclidean(operation: "Operation", method: str | None) -> bool:
    return operation.choice is not None and operation.choice.needs_euclidean(str(method))


def _always(points: Floats) -> families.Family:
    return lambda rng, n: points
