"""The cases of an operation: many small ones from every family, then a few larger ones."""

import zlib
from collections.abc import Iterator
from dataclasses import replace
from functools import cache

import numpy as np
from numpy.random import Generator

from ...spec.methods import METHODS
from ..operations import OPERATIONS, Operation
from . import families
from .arguments import Arguments, draw
from .case import Case
from .edits import with_lengths
from .explored import explored_clouds

SIZES = (3, 4, 5, 6, 8, 4, 2, 7, 5, 10, 3, 13, 6, 9, 16)
LARGER = (
    (27, families.offset),
    (33, families.grid),
    (40, families.path_table),
    (55, families.islands),
    (70, families.blobs),
    (120, families.islands),
    (140, families.duplicates),
    (300, families.normal),
)
MANY_STARTS = "kmeans/starts-"
THOROUGH = 12  # times as many cases
MOST_ITERATIONS = 90  # a cap of 100 or more is how careful programs guard against cycling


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
        cases += [
            *_many_starts(seed),
            *_starts_at_origin(seed),
            *_slow_convergence(seed, effort),
            *_empty_classes(seed, effort),
        ]
    if operation == "strong_forms":
        cases += _crossed_runs(seed)
    return sorted(cases, key=lambda case: case.size)


def generator(id: str, seed: int) -> Generator:
    return np.random.default_rng([seed, zlib.crc32(id.encode())])


def case_id(operation: str, method: str | None, name: str) -> str:
    return "/".join(filter(None, (operation, method, name)))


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
    for n, family in (*LARGER, *([(1100, families.normal)] if operation.is_linear else [])):
        for index in range((1 + 2 * (n < 35)) * (1 + effort // 4) if shares.get(family, 1) else 0):
            yield case(f"n{n}-{index}", family, n)
            if operation.name == "kmeans":
                yield from _with_other_starts(case(f"n{n}-{index}-again", family, n))


def _plainest(arguments: Arguments) -> Arguments:
    """Larger cases are few, so they use no option that would keep an engine from getting them."""
    return {name: value for name, value in arguments.items() if name not in ("weights", "metric")}


def _with_other_starts(case: Case) -> Iterator[Case]:
    """Both kinds of k-means, so that each meets every size."""
    k = min(5, case.distinct)
    starts = np.unique(case.arguments["points"], axis=0)[:k]
    for name, arguments in (("drawn", {"k": k, "seed": 0}), ("given", {"centers": starts})):
        other = Case(f"{case.id}-{name}", "kmeans", {"points": case.arguments["points"], **arguments})
        if len(other.class_sizes) <= MOST_ITERATIONS:
            yield other


def _many_starts(seed: int) -> Iterator[Case]:
    """The same distinct points under many seeds and orders, to see how often a class is lost."""
    rng = generator("kmeans/starts", seed)
    clouds = {
        "pair": (np.array([[0.0], [1.0]]), 2, 80),
        "origin": (np.array([[0.0, 0.0], [2.0, 0.0]]), 1, 8),
        "crowded": (rng.uniform(0, 10, (7, 2)).round(2), 7, 30),
        "three": (rng.uniform(0, 10, (16, 2)).round(2), 3, 30),
        "seven": (rng.uniform(0, 10, (40, 2)).round(2), 7, 12),
    }
    for name, (points, k, runs) in clouds.items():
        for run in range(runs):
            arguments = {"points": rng.permutation(points), "k": k, "seed": (1000 * seed + run) % 2**31}
            yield Case(f"{MANY_STARTS}{name}-{run}", "kmeans", arguments)


def _starts_at_origin(seed: int) -> Iterator[Case]:
    """A program whose previous centers begin as zeros takes this start for a fixed point."""
    for n in range(2, 7):
        points = families.plane(generator(id := f"kmeans/origin-{n}", seed), n)
        yield Case(id, "kmeans", {"points": points, "centers": np.zeros((1, 2))})


def _empty_classes(seed: int, effort: int) -> Iterator[Case]:
    """Nearly as many starts as distinct points, most of them far: classes empty, and empty again."""
    for index in range(150 * effort):
        rng = generator(id := f"kmeans/far-starts-{index}", seed)
        distinct = (families.line, families.plane)[index % 2](rng, int(rng.integers(3, 6)))
        points = rng.permutation(
            np.repeat(distinct, rng.integers(1, 4 if index % 4 else 2, len(distinct)), axis=0)
        )
        k = len(distinct) - rng.integers(2)
        starts = np.unique(rng.integers(-15, 25, (k, points.shape[1])), axis=0)
        yield Case(id, "kmeans", {"points": points, "centers": rng.permutation(starts).astype(float)})


def _slow_convergence(seed: int, effort: int) -> Iterator[Case]:
    """Evenly spread points, with the starts bunched at one end: the centers creep apart."""
    for index in range(effort):
        for n, k in ((14, 4), (30, 5), (60, 6), (120, 7), (200, 9), (300, 10)):
            id = f"kmeans/slow-n{n}-{index}"
            points = (np.arange(n) + generator(id, seed).uniform(-0.3, 0.3, n)).round(3)[:, None]
            shuffled = generator(id, seed).permutation(points)
            case = Case(id, "kmeans", {"points": shuffled, "centers": points[:k]})
            if len(case.class_sizes) <= MOST_ITERATIONS:
                yield case
            if n <= 200:
                yield (
                    drawn := Case(f"{id}-drawn", "kmeans", {"points": shuffled, "k": k - 1, "seed": index})
                )
                if n <= 60:  # where any constant threshold stops the iteration at once
                    yield from (
                        with_lengths(replace(each, id=f"{each.id}-tiny"), lambda x: x * 2.0**-44)
                        for each in (case, drawn)
                    )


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
