"""Cases for k-means, whose mistakes hide in how it starts and how it stops."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from . import families
from .case import Case
from .edits import with_lengths
from .seeds import generator

MANY_STARTS = "kmeans/starts-"


MOST_ITERATIONS = 90  # a cap of 100 or more is how careful programs guard against cycling


def kmeans_cases(seed: int, effort: int) -> Iterator[Case]:
    yield from _many_starts(seed)
    yield from _starts_at_origin(seed)
    yield from _overlapping_classes(seed, effort)
    yield from _slow_convergence(seed, effort)
    yield from _empty_classes(seed, effort)


def with_other_starts(case: Case) -> Iterator[Case]:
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


def _overlapping_classes(seed: int, effort: int) -> Iterator[Case]:
    """A few classes with no gap between them: points keep changing sides, which tries a stopping test."""
    for index in range(240 * effort):
        rng = generator(id := f"kmeans/overlap-{index}", seed)
        points = (families.plane(rng, 16), rng.normal(size=(16, 2)).round(2))[index % 2]
        k = int(rng.integers(2, 5))
        bunched = points[np.argsort(points[:, 0])[:k]]
        starts = {"centers": (points[:k], bunched)[index % 3]} if index % 3 < 2 else {"k": k, "seed": index}
        if (case := Case(id, "kmeans", {"points": points, **starts})).is_valid:
            yield case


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
