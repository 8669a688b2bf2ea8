"""The partition into k clusters of least inertia."""

from collections.abc import Iterator

from numpy.random import Generator

from ....spec import best_partition
from ....spec.core.space import Space
from ...cases import Case, Cases, draws, families
from ...cases.arguments import POINTS, WEIGHTS, K
from ...cases.case import Arguments
from ...cases.seeds import generator
from ..core import answers
from ..core.marking import Marking, Shelf
from ..core.operation import Operation
from .mistakes import MISTAKES

LARGEST_CLOUD = 8  # off a line, a right program may have to try every partition
FEW = 6  # points, on which that takes no time


def _k(rng: Generator, space: Space) -> Arguments:
    return {"k": draws.cluster_count(rng, space.n)}


def _can_be_solved(case: Case) -> bool:
    return case.size <= LARGEST_CLOUD or case.arguments["points"].shape[1] == 1


def _traps(operation: Operation, seed: int, effort: int) -> Iterator[Case]:
    """Evenly spread points have many local minima, in which k-means and greedy merges end."""
    for index in range(36 * effort):
        rng = generator(id := f"best_partition/even-{index}", seed)
        n, columns = FEW + 1 if index % 6 == 5 else FEW, 1 + index % 2
        points = rng.uniform(0, 10, (n, columns)).round(1)
        yield Case(id, operation, {"points": points, "k": int(rng.integers(2, 4))})
    for index, (n, k) in enumerate([(12, 4), (20, 6), (30, 8), (40, 9), (100, 12), (300, 12)] * effort):
        rng = generator(id := f"best_partition/long-{index}", seed)
        points = families.line(rng, n) if index % 6 == 1 else rng.uniform(0, 100, (n, 1)).round(2)
        yield Case(id, operation, {"points": points, "k": k})


OPERATION = Operation(
    name="best_partition",
    summary="the partition into k clusters of least inertia, on a line or of a few points",
    arguments=(POINTS, K, WEIGHTS),
    answer=answers.PARTITION,
    check=best_partition.check_best_partition,
    clauses=(
        best_partition.WELL_FORMED,
        best_partition.CLASS_COUNT,
        best_partition.LEAST_INERTIA,
        best_partition.PRECISION,
    ),
    marked=(best_partition.LEAST_INERTIA,),
    cases=Cases(draw=_k, allows=_can_be_solved, aimed=_traps, rounds=2, largest_size=16, scales=False),
    mistakes=MISTAKES,
    marking=Marking(
        usual_size=LARGEST_CLOUD,
        least_size=FEW,
        ready_made=(
            Shelf("ckwrap", "ckmeans"),
            Shelf("kmeans1d", "cluster"),
            Shelf("jenkspy", "jenks_breaks"),
            Shelf("Ckmeans.1d.dp", r"Ckmeans\.1d\.dp", language="r"),
        ),
    ),
    largest_small=FEW,
    may_take_exponential_time=True,
)
