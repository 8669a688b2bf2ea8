"""The few small inputs on which a student's k-means shows how it starts and how it stops."""

from collections.abc import Iterator
from itertools import count, islice

import numpy as np
from numpy.random import Generator

from ....engines import vectorized
from ....spec.core.arrays import Floats
from ...cases import Case, families
from ...cases.seeds import generator
from ..core.operation import Operation
from .iterations import meets_a_tie, steps_of

# With k = 2, the boundary crosses these one at a time: most starts take 6 to 10 iterations, and none more.
CREEPING = np.array([0.0, 152, 155, 170, 175, 178, 188, 191, 209, 232, 235, 240])
# Under every linkage, the dendrogram's two clusters leave one of these nearer to the other mean.
NO_CUT = np.array([0.0, 2, 14, 24, 33, 48, 65, 73])


def lab_cases(kmeans: Operation, seed: int) -> Iterator[Case]:
    rng = generator("kmeans/lab", seed)
    for index in range(8):
        points = _on_a_line(rng, CREEPING * (-1) ** index)
        yield Case(f"kmeans/creeping-{index}", kmeans, {"points": points, "k": 2, "seed": index})
        if index < 2:
            starts = points[np.abs(points[:, 0]).argsort()[-2:]]
            yield Case(f"kmeans/creeping-given-{index}", kmeans, {"points": points, "centers": starts})
    drawn = [(_on_a_line(rng, _irregular(rng, n)), 2) for n in [3, 3, 3, 4] * 6]
    drawn += [(_evenly_spread(rng), 4) for _ in range(8)]
    for index, (points, k) in enumerate(drawn):
        yield Case(f"kmeans/drawn-{index}", kmeans, {"points": points, "k": k, "seed": index})
    yield from islice(_long_runs(kmeans, rng), 12)
    yield from islice(filter(_moves_by_one, _long_runs(kmeans, rng)), 2)
    for method in ("average", "complete", "ward"):
        for index, points in enumerate(islice(_unsettled_cuts(rng, method), 3)):
            yield Case(f"kmeans/not-{method}-{index}", kmeans, {"points": points, "k": 2, "seed": index})
    yield Case("kmeans/no-cut", kmeans, {"points": _on_a_line(rng, NO_CUT), "k": 2, "seed": 0})


def _on_a_line(rng: Generator, values: Floats) -> Floats:
    """In the plane, so that a question in two columns keeps them on their line."""
    return np.column_stack([rng.permutation(values), np.ones(len(values))])


def _irregular(rng: Generator, n: int) -> Floats:
    """No two groups of them have the same mean, so starts from any partition differ."""
    return np.array([0.0, 1, 5, 16])[:n] * rng.choice([-2, -1, 1, 2, 3]) + rng.integers(10)


def _evenly_spread(rng: Generator) -> Floats:
    """Twelve points, among which bad luck seldom empties a cluster."""
    cells = np.transpose(np.divmod(rng.permutation(12), 4))
    return 10.0 * cells + rng.integers(5, size=cells.shape)


def _unsettled_cuts(rng: Generator, method: str) -> Iterator[Floats]:
    """Clouds whose dendrogram, cut in two, is no fixed point. On a few points it nearly always is one."""
    while True:
        points = rng.uniform(0, 100, (12, 2)).round(1)
        labels = vectorized.cut(vectorized.linkage(points=points, method=method), k=2)
        centers = vectorized.centroids(points=points, labels=labels)
        if (vectorized.assign(points=points, centers=centers) != labels).any():
            yield points


def _long_runs(kmeans: Operation, rng: Generator) -> Iterator[Case]:
    """With the starts bunched at one side, so that the clusters change at least twice."""
    for turn in count():
        points = (families.line, families.plane)[turn % 2](rng, int(rng.integers(6, 10)))
        starts = points[points[:, 0].argsort()[: rng.integers(2, 4)]]
        case = Case(f"kmeans/long-{turn}", kmeans, {"points": points, "centers": starts})
        if len(steps_of(case)) > 3 and not meets_a_tie(case):
            yield case


def _moves_by_one(case: Case) -> bool:
    """Before the end, the largest move is exactly 1: the likeliest number for a wrong test to stop on."""
    return any(np.abs(step.shift).max() == 1 for step in steps_of(case)[:-2])
