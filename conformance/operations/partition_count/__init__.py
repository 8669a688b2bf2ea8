"""The number of partitions of n points into k clusters."""

from collections.abc import Iterator
from typing import Any

from ....spec import Verdict, counting
from ....spec.core.conventions import Conventions
from ...cases import Case, Cases
from ...cases.argument import Argument, Subject
from ...cases.seeds import generator
from ..core import answers
from ..core.marking import Shelf
from ..core.operation import Operation
from .marking import CountMarking
from .mistakes import MISTAKES

MOST_DIGITS = 4000


class PointCount(Subject):
    def size(self, value: int) -> int:
        return value

    def simpler(self, case: Case) -> Iterator[Case]:
        n, k = case.size, case.arguments["k"]
        for fewer_points, fewer_clusters in ((n // 2, k // 2), (n - 1, k - 1), (n - 1, k), (n, k - 1)):
            yield case.having(n=fewer_points, k=fewer_clusters)


class Integer(answers.AnswerShape):
    def read(self, answer: Any, case: Case) -> Any:
        """Other languages send large integers as strings of digits."""
        is_digits = isinstance(answer, str) and answer.isdecimal() and len(answer) < MOST_DIGITS
        return int(answer) if is_digits else answer


def _check(count: Any, n: int, k: int, conventions: Conventions) -> Verdict:
    return counting.check_partition_count(count, n, k)


def _pairs(operation: Operation, seed: int, effort: int) -> Iterator[Case]:
    rng = generator("partition_count", seed)
    pairs = [(n, k) for n in range(1, 11) for k in range(1, n + 2 if n < 5 else n + 1)]
    pairs += [(17, 9), (20, 20), (23, 12), (26, 3), (43, 3), (43, 43), (70, 2), (120, 60), (200, 190)]
    pairs += [(int(n), int(rng.integers(1, n + 1))) for n in rng.integers(11, 60, 20 * effort)]
    for n, k in dict.fromkeys(pairs):
        yield Case(f"partition_count/n{n}-k{k}", operation, {"n": n, "k": k})


READY_MADE = (
    Shelf("scipy.special", "stirling2"),
    Shelf("sympy.functions.combinatorial", "stirling|nT"),
    Shelf("mpmath", "stirling2"),
)

OPERATION = Operation(
    name="partition_count",
    summary="the number of partitions of n points into k clusters",
    arguments=(PointCount("n"), Argument("k")),
    answer=Integer("an exact integer"),
    check=_check,
    clauses=(counting.WELL_FORMED, counting.STIRLING),
    marked=(counting.STIRLING,),
    cases=Cases(aimed=_pairs, allows=lambda case: case.arguments["k"] >= 1, rounds=0, least_size=1),
    # It is cheap, and its mistakes show only with large counts.
    marking=CountMarking(ready_made=READY_MADE, usual_size=200),
    may_refuse=lambda case: case.arguments["k"] > case.size,  # though 0 is the count
    largest_small=8,
    may_take_exponential_time=True,
    mistakes=MISTAKES,
)
