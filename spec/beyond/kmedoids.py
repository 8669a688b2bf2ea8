"""k-medoids: each cluster is represented by one of its own points, so any dissimilarity will do."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ..assignment import under_some_numbering
from ..core.answers import Malformed, form_clause, read_assigned, read_indices, read_parts, requires
from ..core.arrays import Floats, Integers, first
from ..core.conventions import Convention, Conventions, tolerance_for, validated
from ..core.errors import check_k
from ..core.metric import MetricLike
from ..core.space import Space
from ..core.tolerance import Tolerance, precision_clause, under_tolerance
from ..core.verdict import Clause, Verdict
from ..core.wording import Group, Point
from ..fast import tuning
from ..fast.swaps import scan_best_swap, scan_costs_as_medoid

SOURCE = "L. Kaufman and P. J. Rousseeuw, Finding Groups in Data (1990), chapter 2"


class Medoids(NamedTuple):
    medoids: Integers
    labels: Integers


def costs_as_medoid(space: Space, labels: Integers) -> Floats:
    """For each point, the sum of its distances to the points of its cluster."""
    if space.n > tuning.SMALL:
        return scan_costs_as_medoid(space, labels)
    return (space.table * (labels[:, None] == labels)).sum(axis=1)


def best_swap(space: Space, to_medoids: Floats) -> tuple[float, int, int]:
    """The least cost after a point replaces a medoid; that medoid's place; and that point.

    The cost is the sum of the distances from each point to its nearest medoid.
    """
    if space.n > tuning.SMALL:
        return scan_best_swap(space, to_medoids)
    swaps = []
    for leaving in range(len(to_medoids)):
        to_the_others = np.delete(to_medoids, leaving, axis=0).min(axis=0, initial=np.inf)
        costs = np.minimum(space.table, to_the_others).sum(axis=1)
        swaps.append((float(costs.min()), leaving, int(costs.argmin())))
    return min(swaps)


ALGORITHM = Convention(
    "kmedoids_algorithm", "How k-medoids searches. Only a declared pam must try swaps", ("alternate", "pam")
)

WELL_FORMED = form_clause(
    "kmedoids",
    "The answer is (medoids, labels): the indices of k different points, and for each point its medoid, by "
    "its place in that list or by its index. Fewer than k medoids will do if every point is at distance 0 "
    "from one.",
)
NEAREST = Clause(
    "kmedoids.nearest-medoid",
    "Each point is with a nearest medoid. Under a tie, any will do.",
    "affectation",
    SOURCE,
)
BEST = Clause(
    "kmedoids.best-medoid",
    "No point of a cluster has a smaller sum of distances to that cluster than its medoid has.",
    "médoïde",
    SOURCE,
)
NO_SWAP = Clause(
    "kmedoids.no-better-swap",
    "If PAM is declared: replacing one medoid by another point never lowers the sum of the distances from "
    "each point to its nearest medoid.",
    "échange de médoïdes",
    SOURCE,
)
PRECISION = precision_clause("kmedoids")


@requires(WELL_FORMED)
def check_kmedoids(
    answer: Any,
    k: int | None = None,
    points: ArrayLike | None = None,
    dissimilarity: ArrayLike | None = None,
    metric: MetricLike = "euclidean",
    seed: Any = None,
    *,
    conventions: Conventions | None = None,
) -> Verdict:
    """Could k-medoids stop at these (medoids, labels)? Any `seed` may lead to any valid answer.

    >>> print(check_kmedoids(([0, 3], [0, 0, 0, 1]), k=2, points=[0, 1, 2, 9]).witness)
    in the cluster {0, 1, 2}, the distances to the medoid 0 sum to 3, but those to point 1 sum to only 2
    """
    space, declared = Space(points, dissimilarity, metric), validated(conventions)
    if k is not None:
        check_k(k, space.n)
    medoids, labels = read_medoids(answer, space.n)
    to_medoids = space.between(medoids, np.arange(space.n))
    if k is not None and (len(medoids) > k or (len(medoids) < k and to_medoids.min(axis=0).any())):
        raise Malformed("there are {count} medoids, but k is {k}", count=len(medoids), k=k)
    swap = best_swap(space, to_medoids) if declared.get(ALGORITHM.name) == "pam" else None

    def clauses(tolerance: Tolerance) -> Iterator[Verdict]:
        def examine(places: Integers) -> Verdict:
            nearest = _nearest(space, medoids, places, to_medoids, tolerance)
            if swap is None:
                return Verdict.of([nearest, _best(space, medoids, places, to_medoids, tolerance)])
            no_swap = _no_swap(space, medoids, to_medoids, swap, tolerance)
            # A better medoid inside a cluster would be a better swap too.
            best = (
                BEST.holds() if nearest and no_swap else _best(space, medoids, places, to_medoids, tolerance)
            )
            return Verdict.of([nearest, best, no_swap])

        if np.array_equal(labels[medoids], medoids) and np.isin(labels, medoids).all():
            yield examine((labels[:, None] == medoids).argmax(axis=1))
        else:
            yield under_some_numbering(labels, len(medoids), declared, examine)

    return under_tolerance(clauses, tolerance_for(declared, space), PRECISION)


def read_medoids(answer: Any, n: int) -> Medoids:
    medoids, labels = read_parts(answer, "(medoids, labels)", 2)
    medoids = read_indices(medoids, None)
    if not len(medoids):
        raise Malformed("there is no medoid")
    if at := first((medoids < 0) | (medoids >= n)):
        raise Malformed("the medoid {index} is not an index from 0 to {last}", index=medoids[at], last=n - 1)
    if at := first(np.bincount(medoids) > 1):
        raise Malformed("point {point} is given twice as a medoid", point=at[0])
    return Medoids(medoids, read_assigned(labels, n))


def _nearest(
    space: Space, medoids: Integers, labels: Integers, to_medoids: Floats, tolerance: Tolerance
) -> Verdict:
    own, least = to_medoids[labels, np.arange(space.n)], to_medoids.min(axis=0)
    nearest, floors = to_medoids.argmin(axis=0), space.floors(tolerance)
    floor = 2 * floors + floors[medoids[labels]] + floors[medoids[nearest]]
    if at := first(tolerance.exceeds(own, least, floor)):
        return NEAREST.fails(
            "point {point} is with the medoid {own}, at distance {length}, but the medoid {other} is nearer, "
            "at distance {better_length}",
            point=at[0],
            own=Point(medoids[labels[at]]),
            other=Point(medoids[nearest[at]]),
            length=own[at],
            better_length=least[at],
        )
    return NEAREST.holds()


def _best(
    space: Space, medoids: Integers, labels: Integers, to_medoids: Floats, tolerance: Tolerance
) -> Verdict:
    current = np.bincount(labels, to_medoids[labels, np.arange(space.n)])[labels]
    costs, floors = costs_as_medoid(space, labels), space.floors(tolerance)
    sizes, sums = np.bincount(labels)[labels], np.bincount(labels, floors)[labels]
    floor = 2 * sums + sizes * (floors + floors[medoids[labels]])
    is_better = tolerance.exceeds(current, costs, floor)
    if not is_better.any():
        return BEST.holds()
    x = int(np.where(is_better, costs, np.inf).argmin())
    return BEST.fails(
        "in the cluster {cluster}, the distances to the medoid {own} sum to {length}, but those to point "
        "{point} sum to only {better_length}",
        cluster=Group(np.flatnonzero(labels == labels[x])),
        own=Point(medoids[labels[x]]),
        point=x,
        length=current[x],
        better_length=costs[x],
    )


def _no_swap(
    space: Space, medoids: Integers, to_medoids: Floats, swap: tuple[float, int, int], tolerance: Tolerance
) -> Verdict:
    cost, leaving, entering = swap
    current, floors = to_medoids.min(axis=0).sum(), space.floors(tolerance)
    floor = 2 * (floors + floors[medoids[to_medoids.argmin(axis=0)]]).sum()
    if tolerance.exceeds(current, cost, floor):
        return NO_SWAP.fails(
            "the distances to the nearest medoids sum to {length}, but to only {better_length} if point "
            "{point} replaces the medoid {own}",
            point=entering,
            own=Point(medoids[leaving]),
            length=current,
            better_length=cost,
        )
    return NO_SWAP.holds()
