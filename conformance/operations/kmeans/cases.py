"""Cases for k-means, whose mistakes hide in how it starts and how it stops."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from ....spec.core.space import Space
from ...cases import Case, Cases, draws, families
from ...cases.case import Arguments
from ...cases.edits import with_lengths
from ...cases.seeds import generator
from ...cases.suite import drawn, larger_sizes
from ..core.operation import Operation
from .iterations import steps_of

MOST_ITERATIONS = 90  # a cap of 100 or more is how careful programs guard against cycling


def _starts(rng: Generator, space: Space) -> Arguments:
    centers = draws.starts(rng, space.data)
    if rng.random() < 0.6:
        return {"centers": centers}
    return {"k": len(centers), "seed": int(rng.integers(1000))}


def _aimed(kmeans: Operation, seed: int, effort: int) -> Iterator[Case]:
    yield from _larger(kmeans, seed, effort)
    yield from _many_starts(kmeans, seed)
    yield from _starts_at_origin(kmeans, seed)
    yield from _identical_starts(kmeans, seed, effort)
    yield from _overlapping_clusters(kmeans, seed, effort)
    yield from _slow_convergence(kmeans, seed, effort)
    yield from _empty_clusters(kmeans, seed, effort)


CASES = Cases(
    draw=_starts,
    allows=lambda case: case.cluster_count <= case.distinct,
    aimed=_aimed,
    rounds=10,
    # With more clusters, a large cloud could need more iterations than a fair cap allows.
    on_a_ladder=(lambda rng, space: {"centers": space.data[:2]}, lambda rng, space: {"k": 2, "seed": 0}),
)


def _larger(kmeans: Operation, seed: int, effort: int) -> Iterator[Case]:
    """Both kinds of k-means, so that each meets every size."""
    for name, family, n in larger_sizes(kmeans, effort):
        if family in families.TABLES:
            continue
        cloud = drawn(kmeans, None, f"{name}-again", seed, family, n)
        points, k = cloud.arguments["points"], min(5, cloud.distinct)
        starts = {"drawn": {"k": k, "seed": 0}, "given": {"centers": np.unique(points, axis=0)[:k]}}
        for kind, arguments in starts.items():
            case = Case(f"{cloud.id}-{kind}", kmeans, {"points": points, **arguments})
            if len(steps_of(case)) <= MOST_ITERATIONS:
                yield case


def _many_starts(kmeans: Operation, seed: int) -> Iterator[Case]:
    """The same distinct points under many seeds and orders, to see how often a cluster is lost."""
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
            yield Case(f"kmeans/starts-{name}-{run}", kmeans, arguments, series=name)


def _starts_at_origin(kmeans: Operation, seed: int) -> Iterator[Case]:
    """A program whose previous centers begin as zeros takes this start for a fixed point."""
    for n in range(2, 7):
        points = families.plane(generator(id := f"kmeans/origin-{n}", seed), n)
        yield Case(id, kmeans, {"points": points, "centers": np.zeros((1, 2))})


def _identical_starts(kmeans: Operation, seed: int, effort: int) -> Iterator[Case]:
    """As a draw with replacement gives: every point is tied, and the centers' shifts are alike."""
    for index in range(40 * effort):
        rng = generator(id := f"kmeans/identical-starts-{index}", seed)
        points = (families.line, families.plane)[index % 2](rng, int(rng.integers(3, 8)))
        place = points[0] if index % 4 < 2 else np.full(points.shape[1], float(rng.integers(3)))
        starts = [place, place, *points[1 : rng.integers(1, 3)]]
        yield Case(id, kmeans, {"points": points, "centers": rng.permutation(starts)})


def _overlapping_clusters(kmeans: Operation, seed: int, effort: int) -> Iterator[Case]:
    """A few clusters with no gap between them: points keep changing sides, which tries a stopping test."""
    for index in range(240 * effort):
        rng = generator(id := f"kmeans/overlap-{index}", seed)
        points = (families.plane(rng, 16), rng.normal(size=(16, 2)).round(2))[index % 2]
        k = int(rng.integers(2, 5))
        bunched = points[np.argsort(points[:, 0])[:k]]
        starts = {"centers": (points[:k], bunched)[index % 3]} if index % 3 < 2 else {"k": k, "seed": index}
        yield Case(id, kmeans, {"points": points, **starts})


def _empty_clusters(kmeans: Operation, seed: int, effort: int) -> Iterator[Case]:
    """Nearly as many starts as distinct points, most of them far: clusters empty, and empty again."""
    for index in range(150 * effort):
        rng = generator(id := f"kmeans/far-starts-{index}", seed)
        distinct = (families.line, families.plane)[index % 2](rng, int(rng.integers(3, 6)))
        points = rng.permutation(
            np.repeat(distinct, rng.integers(1, 4 if index % 4 else 2, len(distinct)), axis=0)
        )
        k = len(distinct) - rng.integers(2)
        starts = np.unique(rng.integers(-15, 25, (k, points.shape[1])), axis=0)
        yield Case(id, kmeans, {"points": points, "centers": rng.permutation(starts).astype(float)})


def _slow_convergence(kmeans: Operation, seed: int, effort: int) -> Iterator[Case]:
    """Evenly spread points, with the starts bunched at one end: the centers creep apart."""
    for index in range(effort):
        for n, k in ((14, 4), (30, 5), (60, 6), (120, 7), (200, 9), (300, 10)):
            id = f"kmeans/slow-n{n}-{index}"
            points = (np.arange(n) + generator(id, seed).uniform(-0.3, 0.3, n)).round(3)[:, None]
            shuffled = generator(id, seed).permutation(points)
            case = Case(id, kmeans, {"points": shuffled, "centers": points[:k]})
            if len(steps_of(case)) <= MOST_ITERATIONS:
                yield case
            own = Case(f"{id}-drawn", kmeans, {"points": shuffled, "k": k - 1, "seed": index})
            if n <= 200:
                yield own
            if n <= 60:  # where any constant threshold stops the iteration at once
                for each in (case, own):
                    yield with_lengths(replace(each, id=f"{each.id}-tiny"), lambda x: x * 2.0**-44)
