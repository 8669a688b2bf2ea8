"""The properties of an input under which engines go wrong, as far as they follow from its arguments."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from ...spec.core.wording import Sentence
from ...spec.paths import least_sums
from ..cases import Case
from ..operations.core.mistakes import Condition, Diagnosis
from ..run.trial import Trial
from .alterations import all_positive, centered, jittered, ranked_heights, sampled, scaled, sorted_heights
from .evidence import Evidence
from .fresh import has_ties
from .limits import finite_infinity, first_wrong_size, first_wrong_width


def _has(name: str, test: Callable[[Any], Any] = lambda value: True) -> Callable[[Case], bool]:
    return lambda case: name in case.arguments and bool(test(case.arguments[name]))


def _is_negative(case: Case) -> bool:
    return any(each.is_coordinates and value.min() < 0 for each, value in case.given())


EDGES = [
    Condition("two-points", Sentence("there are only two points"), lambda case: case.size == 2),
    Condition("k-is-1", Sentence("k is 1"), lambda case: case.cluster_count == 1),
    Condition("k-is-n", Sentence("k is n"), lambda case: case.cluster_count == case.size),
    Condition("k-above-n", Sentence("k is above n"), lambda case: case.cluster_count > case.size),
    Condition(
        "weights", Sentence("the weights are unequal"), _has("weights"), lambda c: c.having(weights=None)
    ),
    Condition(
        "metric", Sentence("the metric is not Euclidean"), _has("metric"), lambda c: c.having(metric=None)
    ),
]
LARGE = Condition(
    "large",
    Sentence("the distances are large"),
    lambda case: case.magnitude > 1,
    lambda case: scaled(case, 0.5),
    heightened=lambda case: scaled(case, 1024 * case.magnitude),
)
FAR = Condition("far", Sentence("the points are far from the origin"), lambda case: case.is_offset, centered)
FINE = Condition(
    "small",
    Sentence("differences fall below a constant threshold"),
    lambda case: 0 < case.extent < 2.0**35,
    lambda case: scaled(case, 2.0**50),
    heightened=lambda case: scaled(case, case.magnitude / 4),
)
LENGTHS = [
    Condition(
        "duplicates", Sentence("two points coincide, or are at 0"), lambda case: case.has_duplicates, jittered
    ),
    LARGE,
    FAR,
    FINE,
    Condition("negative", Sentence("a coordinate is negative"), _is_negative, all_positive),
    Condition(
        "inversion",
        Sentence("a merge is lower than the one before it"),
        _has("merges", lambda rows: (np.diff(rows[:, 2]) < 0).any()),
        sorted_heights,
    ),
    Condition(
        "ties",
        Sentence("two heights tie, or invert"),
        _has("merges", lambda rows: (np.diff(rows[:, 2]) <= 1e-9 * rows[1:, 2]).any()),
        ranked_heights,
    ),
]
TIES = Condition("ties", Sentence("two distances tie"), has_ties, jittered)
NO_DISTANCE = Condition(
    "no-distance",
    Sentence("the table breaks the triangle inequality"),
    _has("dissimilarity", lambda table: (least_sums(table) < table * (1 - 1e-9)).any()),
)
SHAPES = [
    Condition("columns", Sentence("the points have one column"), _has("points", lambda x: x.shape[1] == 1)),
    Condition(
        "columns",
        Sentence("the points have other than two columns"),
        _has("points", lambda x: x.shape[1] != 2),
    ),
    Condition(
        "k-does-not-divide",
        Sentence("n is no multiple of k"),
        lambda case: case.size % max(1, case.cluster_count),
    ),
    Condition(
        "singleton",
        Sentence("a cluster has a single point"),
        _has("labels", lambda x: np.bincount(x).min() == 1),
    ),
    Condition(
        "unequal-sizes",
        Sentence("the clusters differ in size"),
        _has("labels", lambda x: np.ptp(np.bincount(x))),
    ),
]


def conditions(evidence: Evidence, failed: list[Trial]) -> Iterator[Condition]:
    """The narrowest first."""
    operation = evidence.operation
    yield from EDGES
    yield from (each for each in operation.mistakes if isinstance(each, Condition))
    if {"points", "dissimilarity", "merges"} & {*operation.names}:
        yield from LENGTHS
    yield TIES
    if "points" in operation.names:  # or else such tables are the whole job
        yield NO_DISTANCE
    if (columns := first_wrong_width(evidence, failed)) > 1:
        words = Sentence("the points have {columns} columns or more", columns=columns)
        yield Condition("columns", words, _has("points", lambda x: x.shape[1] >= columns))
    yield from SHAPES
    if size := first_wrong_size(evidence, failed):
        words = Sentence("there are {size} points or more", size=size)
        yield Condition("size", words, lambda case: case.size >= size, lambda case: sampled(case, size - 1))


def explained(condition: Condition, evidence: Evidence, failed: list[Trial]) -> Diagnosis:
    """What is said once a condition is proven. Those of scale show more than their words."""
    if condition is LARGE:
        return finite_infinity(evidence, failed)
    if condition is FAR and not evidence.wrong:
        said = Sentence("it loses its digits far from the origin, as |x|² + |y|² − 2x·y does")
    elif condition is FINE:
        said = Sentence(
            "it is right once the input is scaled up: it has a threshold, adds a constant, or rounds"
        )
    else:
        said = Sentence("it is right unless {one}", one=condition.words)
    return Diagnosis(said, "condition")
