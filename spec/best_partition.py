"""The best partition: of all those into k clusters, one of least within-cluster inertia.

Aycard and Gaussier, slides 13 to 17. k-means only finds a local minimum; this is the global one.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .core.answers import form_clause, read_partition, requires
from .core.arrays import Integers
from .core.center_margins import floor_of_part
from .core.conventions import Conventions, tolerance_for, validated
from .core.errors import check_k
from .core.space import Space
from .core.tolerance import Tolerance, precision_clause, under_tolerance
from .core.verdict import Clause, Verdict, aycard
from .core.wording import Group
from .fast.least_partition import Found, least_partition
from .inertia import inertia_of

WELL_FORMED = form_clause("best_partition", "The answer is one label for each point.")
CLASS_COUNT = Clause(
    "best_partition.class-count", "The labels make at most k clusters.", "nombre de classes", aycard(13)
)
LEAST_INERTIA = Clause(
    "best_partition.least-inertia",
    "No partition into k clusters has less within-cluster inertia. Under a tie, any of the best will do.",
    "minimum global",
    aycard(17),
)
PRECISION = precision_clause("best_partition")


def has_least_inertia(space: Space, labels: Integers, best: Found, tolerance: Tolerance) -> Verdict:
    """No partition has less inertia than this one, and so neither has the best that a search can find."""
    own, least = inertia_of(space, labels), inertia_of(space, best.labels).within
    if tolerance.exceeds(own.within, least, floor_of_part(space, tolerance, least, own.total)):
        return LEAST_INERTIA.fails(
            "the within-cluster inertia is {got}, but another partition has only {required}, "
            "with the cluster {cluster}",
            got=own.within,
            required=least,
            cluster=_new_cluster(best.labels, labels),
        )
    if best.is_proven:
        return LEAST_INERTIA.holds()
    return LEAST_INERTIA.is_undecided("no better partition was found, but there are too many to try them all")


@requires(WELL_FORMED)
def check_best_partition(
    labels: Any,
    points: ArrayLike,
    k: int,
    weights: ArrayLike | None = None,
    *,
    conventions: Conventions | None = None,
) -> Verdict:
    """Is this a best partition? That is decided on a line and on small clouds, and may be refuted on any.

    >>> check_best_partition([0, 1, 1], [0, 4, 7], k=2)
    holds
    >>> check_best_partition([0, 0, 1], [0, 4, 7], k=2).witness.required
    1.5
    """
    space, declared = Space(points, weights=weights), validated(conventions)
    check_k(k, space.n)
    clusters = read_partition(labels, space.n, space.coordinates)
    if (count := int(clusters.max()) + 1) > k:
        return CLASS_COUNT.fails("k is {k}, but the labels make {count}", k=k, count=count)
    best = least_partition(space, int(k), rival=clusters)

    def clauses(tolerance: Tolerance) -> Iterator[Verdict]:
        yield CLASS_COUNT.holds()
        yield has_least_inertia(space, clusters, best, tolerance)

    return under_tolerance(clauses, tolerance_for(declared, space), PRECISION)


def _new_cluster(better: Integers, labels: Integers) -> Group:
    """The first cluster of the better partition that the answer lacks."""
    clusters = (better == label for label in dict.fromkeys(better.tolist()))
    is_new = next(members for members in clusters if (members != (labels == labels[members][0])).any())
    return Group(np.flatnonzero(is_new))
