"""The cases that only some engines are sent: those that compute in float32, or take more metrics."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import TYPE_CHECKING

from . import families
from .arguments import BASIC_METRICS
from .case import Case
from .seeds import case_id, generator
from .suite import SIZES, THOROUGH, completed, drawn, needs_euclidean, without_options

if TYPE_CHECKING:
    from ..operations import Operation

FOR_ANY_METRIC = (families.plane, families.normal, families.bits, families.duplicates, families.wide)


@cache
def tailored(
    operation: "Operation", seed: int, thorough: bool, is_float32: bool, metrics: tuple[str, ...]
) -> list[Case]:
    """The smallest first."""
    if "points" not in operation.names or not operation.cases.rounds:
        return []
    effort, larger, cases = THOROUGH if thorough else 1, min(40, operation.cases.largest_size), []
    sizes = [*SIZES[: operation.cases.for_each_metric] * effort, larger]
    for method in operation.methods or (None,):
        if is_float32:
            cases += _float32(
                operation, method, seed, [*SIZES * effort, larger, operation.cases.largest_size]
            )
        if "metric" in operation.names and not needs_euclidean(operation, method):
            for metric in (name for name in metrics if name not in BASIC_METRICS):
                cases += _with_metric(operation, method, seed, sizes, metric)
    return sorted((case for case in cases if case.is_valid), key=lambda case: case.size)


def _float32(operation: "Operation", method: str | None, seed: int, sizes: Iterable[int]) -> Iterator[Case]:
    for index, n in enumerate(sizes):
        yield without_options(
            drawn(operation, method, f"float32-n{n}-{index}", seed, families.float32_offset, n)
        )


def _with_metric(
    operation: "Operation", method: str | None, seed: int, sizes: Iterable[int], metric: str
) -> Iterator[Case]:
    for index, n in enumerate(sizes):
        rng = generator(id := case_id(operation.name, method, f"{metric}-n{n}-{index}"), seed)
        points = families.suited(FOR_ANY_METRIC[(index + n) % len(FOR_ANY_METRIC)](rng, n), metric, rng)
        yield Case(id, operation, completed(rng, operation, method, {"points": points, "metric": metric}))
