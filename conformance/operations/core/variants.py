"""Other ways in which a lab asks for an operation: a small step, a part of the answer, a rule for ties."""

from collections.abc import Callable, Iterator
from dataclasses import KW_ONLY, dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np

from ....spec import Clause
from ....spec.core.metric import metric_named
from ....spec.core.verdict import INTERFACE
from ...cases import Case
from ...cases.argument import Argument
from ...cases.arguments import CLUSTERS, K
from ...cases.case import Arguments

if TYPE_CHECKING:
    from .operation import Operation

FIRST = Clause(
    "ties.first",
    "In this lab, a tie goes to the least indices.",
    "règle de départage",
    INTERFACE,
)


@dataclass(frozen=True)
class Step:
    """Arguments that a function may take besides the operation's own, or instead of some.

    A function that does a small step, such as one distance, is called as often as it takes to build the
    operation's answer. That answer is then judged like any other.
    """

    arguments: tuple[Argument, ...]
    calls: Callable[[Case], list[Arguments]]  # their values in each call
    _: KW_ONLY
    instead_of: tuple[str, ...] = ()
    joined: Callable[[list[Any]], Any] | None = None  # the answer, from what the calls returned
    returns: tuple[str, ...] = ()  # the part of the answer that this is, if it is not all
    fitted: Callable[[Case], Case] = lambda case: case  # the nearest input that it can be asked

    @property
    def needed(self) -> list[Argument]:
        return [argument for argument in self.arguments if not argument.is_optional]


@dataclass(frozen=True)
class Part:
    """What a function may return, by the names that a question lists. The first is the whole answer."""

    names: tuple[str, ...]
    _: KW_ONLY
    of: Callable[[Any], Any] = lambda whole: whole
    changes: dict[str, Any] = field(default_factory=dict)  # to the fields of the operation


def steps_of(operation: "Operation") -> Iterator[Step]:
    """Its own, then those that follow from its arguments."""
    yield from operation.steps
    if "n" not in operation.names:
        yield Step((Argument("n"),), lambda case: [{"n": case.size}])
    if "k" not in operation.names and {"labels", "centers"} & {*operation.names}:
        yield Step((K,), lambda case: [{"k": case.cluster_count}])
    if {"points", "labels"} <= {*operation.names}:
        yield Step(
            (CLUSTERS,), lambda case: [{"clusters": clusters_of(case)}], instead_of=("points", "labels")
        )


def clusters_of(case: Case) -> list[Any]:
    """The points of each cluster."""
    points, labels = case.arguments["points"], case.arguments["labels"]
    return [points[labels == label] for label in range(case.cluster_count)]


EXACT_METRICS = ("euclidean", "manhattan", "sqeuclidean", "chebyshev", "hamming", "jaccard")


def has_exact_ties(case: Case) -> bool:
    """Its numbers are so plain that two equal distances come out equal in any program."""
    arrays = [value for argument, value in case.given() if argument.dtype is np.float64]
    is_plain = all(((16 * each) % 1 == 0).all() and abs(each).max() < 2**20 for each in arrays)
    is_exact = metric_named(case.arguments.get("metric", "euclidean")).name in EXACT_METRICS
    return is_plain and is_exact and case.size <= case.operation.largest_small
