"""The partitions into k clusters that the direct method can reach (Suchanek, “Méthode directe”).

Labels are right if some run makes n − k merges, each of a closest pair, and never joins two labels.
"""

from collections.abc import Iterator
from typing import Any

from numpy.typing import ArrayLike

from .core.answers import form_clause, read_partition, requires
from .core.arrays import Integers
from .core.conventions import Conventions, tolerance_for, validated
from .core.errors import check_k
from .core.method import Method
from .core.metric import MetricLike
from .core.space import Space
from .core.stage import Stage
from .core.tolerance import Tolerance, precision_clause, under_tolerance
from .core.verdict import Clause, Verdict, suchanek
from .fast.linkage_runs import TooManyStates, furthest_dead_end
from .methods import method_for
from .partitions import has_k_classes

WELL_FORMED = form_clause("linkage_labels", "The answer is one label for each point.")
CLASS_COUNT = Clause(
    "linkage_labels.class-count",
    "The labels make exactly k clusters.",
    "partition",
    suchanek("Partition d'un ensemble"),
)
REACHABLE = Clause(
    "linkage_labels.reachable",
    "Some run of the direct method, under some tie-break, has these clusters after n−k merges.",
    "coupe de la hiérarchie",
    suchanek("Méthode directe"),
)
PRECISION = precision_clause("linkage_labels")

MOST_RETRIES = 3000  # merges tried beyond the n−k of a single run
MOST_ENTRIES = 2e9  # table entries looked at


@requires(WELL_FORMED)
def check_linkage_labels(
    labels: Any,
    method: str,
    k: int,
    points: ArrayLike | None = None,
    dissimilarity: ArrayLike | None = None,
    weights: ArrayLike | None = None,
    metric: MetricLike = "euclidean",
    *,
    conventions: Conventions | None = None,
) -> Verdict:
    """Does some valid run reach this partition? Undecided if points or tie-breaks are too many."""
    space = Space(points, dissimilarity, metric, weights)
    linkage = method_for(method, space)
    check_k(k, space.n)
    clusters = read_partition(labels, space.n, space.coordinates)

    def clauses(tolerance: Tolerance) -> Iterator[Verdict]:
        yield (count := has_k_classes(CLASS_COUNT, clusters, k))
        if count:
            yield _reachable(space, linkage, tolerance, clusters, space.n - k)

    return under_tolerance(clauses, tolerance_for(validated(conventions), space), PRECISION)


def _reachable(space: Space, method: Method, tolerance: Tolerance, labels: Integers, steps: int) -> Verdict:
    affordable = MOST_ENTRIES // space.n**2  # each merge that is tried looks at the whole table
    too_large = REACHABLE.is_undecided(
        "{n} points are too many to judge labels alone: check the table of merges, and then its cut",
        n=space.n,
    )
    if affordable < steps:
        return too_large
    try:
        stage = Stage(space, method, tolerance)
        dead_end = furthest_dead_end(stage, labels, steps, min(steps + MOST_RETRIES, affordable))
    except TooManyStates:
        if affordable < steps + MOST_RETRIES:
            return too_large
        return REACHABLE.is_undecided("there are too many tie-breaks to try them all")
    if dead_end is None:
        return REACHABLE.holds()
    return REACHABLE.fails(
        "no tie-break leads there: at best, step {step} must merge {a} and {b}, at {distance}, "
        "or another pair that the labels keep apart",
        step=dead_end.done + 1,
        wrong=dead_end.pair,
        distance=dead_end.length,
    )
