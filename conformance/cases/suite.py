"""The cases of an operation: many small ones from every family, then a few larger ones."""

from collections.abc import Iterator
from functools import cache

import numpy as np

from ...spec.methods import METHODS
from ..operations import OPERATIONS, Operation
from . import families
from .arguments import Arguments, draw
from .case import Case
from .explored import explored_clouds
from .seeds import case_id, generator
from .starts import kmeans_cases, with_other_starts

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


@cache
def suite(operation: str, seed: int = 0, thorough: bool = False) -> list[Case]:
    """The smallest first. A thorough suite holds the default one."""
    effort = THOROUGH if thorough else 1
    if operation == "partition_count":
        cases = _counts(seed, effort)
    else:
        methods = OPERATIONS[operation].methods or (None,)
        cases = [case for method in methods for case in _cases(OPERATIONS[operation], method, seed, effort)]
    if operation == "kmeans":
        cases += kmeans_cases(seed, effort)
    if operation == "strong_forms":
        cases += _crossed_runs(seed)
    return sorted(cases, key=lambda case: case.size)


def _cases(operation: Operation, method: str | None, seed: int, effort: int) -> Iterator[Case]:
    def case(name: str, family: families.Family, n: int) -> Case:
        id = case_id(operation.name, method, name)
        rng = generator(id, seed)
        data = {"dissimilarity" if family in families.TABLES else "points": family(rng, n)}
        arguments = draw(rng, operation.name, operation.arguments, method, data)
        return Case(
            id, operation.name, _plainest(arguments) if n > max(SIZES) else arguments, rng.random() < 0.3
        )

    takes_tables = "dissimilarity" in operation.arguments and not (method and METHODS[method].uses_centers)
    # No path is shorter than a straight line, so clouds teach little about paths.
    table_share = 0 if not takes_tables else 1 if "points" in operation.arguments else 4
    shares = families.CLOUDS | {family: share * table_share for family, share in families.TABLES.items()}
    for rank, (family, share) in enumerate(shares.items()):
        for index in range(share * operation.rounds * effort):
            n = SIZES[(index + 4 * rank * (share == 1)) % len(SIZES)]
            yield case(f"{family.__name__}-{index}".replace("_", "-"), family, n)
    for index, points in enumerate(explored_clouds(seed, 12 * effort)):
        yield case(f"explored-{index}", lambda rng, n, points=points: points, len(points))
    for n, family in (*LARGER, *(LARGEST if operation.is_linear else ())):
        for index in range((1 + 2 * (n < 35)) * (1 + effort // 4) if shares.get(family, 1) else 0):
            yield case(f"n{n}-{index}", family, n)
            if operation.name == "kmeans":
                yield from with_other_starts(case(f"n{n}-{index}-again", family, n))


def _plainest(arguments: Arguments) -> Arguments:
    """Larger cases are few, so they use no option that would keep an engine from getting them."""
    return {name: value for name, value in arguments.items() if name not in ("weights", "metric")}


def _crossed_runs(seed: int) -> Iterator[Case]:
    """An object for each combination of labels: any two that an engine confuses are there."""
    for shape in ((3, 4), (3, 3, 3), (2, 2, 2, 2), (12, 12), (13, 12), (12, 14)):
        id = f"strong_forms/crossed-{'x'.join(map(str, shape))}"
        runs = np.indices(shape).reshape(len(shape), -1)
        yield Case(id, "strong_forms", {"labelings": generator(id, seed).permutation(runs, axis=1)})


def _counts(seed: int, effort: int) -> list[Case]:
    rng = generator("partition_count", seed)
    pairs = [(n, k) for n in range(1, 11) for k in range(1, n + 1 + (n < 5))]
    pairs += [(17, 9), (20, 20), (23, 12), (26, 3), (43, 3), (43, 43), (70, 2), (120, 60), (200, 190)]
    pairs += [(int(n), int(rng.integers(1, n + 1))) for n in rng.integers(11, 60, 20 * effort)]
    return [
        Case(f"partition_count/n{n}-k{k}", "partition_count", {"n": n, "k": k})
        for n, k in dict.fromkeys(pairs)
    ]
