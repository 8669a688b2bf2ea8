"""k-means ends at a fixed point (Aycard and Gaussier, slide 19)."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .assignment import assigned_to_nearest, under_some_numbering
from .core.answers import Malformed, form_clause, read_centers, read_indices, read_numbers, requires
from .core.arrays import Floats, Integers
from .core.center_margins import inertia_floor
from .core.conventions import Conventions, tolerance_for, under_some, validated
from .core.space import Space, read_points
from .core.tolerance import Tolerance, precision_clause, under_tolerance
from .core.verdict import AYCARD, INTERFACE, Clause, Verdict
from .errata import E1, E9
from .fast.candidate_centers import nearest_centers
from .fast.means import gaps_to_centers
from .inertia import centers_are_means, inertia_factor, inertia_of, same_inertia, total_inertia
from .lloyd import lloyd_path, may_leave_a_center_alone

WELL_FORMED = form_clause(
    "kmeans",
    "The answer is at most k finite centers, a center's index for each point, and optionally their inertia.",
)
NEAREST = Clause(
    "kmeans.nearest-center",
    "At the end, each point is with a nearest center.",
    "affectation",
    AYCARD,
)
MEAN = Clause(
    "kmeans.center-is-mean",
    "At the end, the center of each cluster that has a point is its weighted mean.",
    "centre de gravité",
    AYCARD,
    E1,
)
INERTIA = Clause(
    "kmeans.inertia",
    "The reported inertia is the weighted sum or mean of squared distances from the points to their centers.",
    "inertie intraclasse",
    AYCARD,
    E9,
)
DESCENT = Clause(
    "kmeans.descent",
    "The within-cluster inertia never rises: unless a cluster empties, it ends no higher than it starts.",
    "minimum local",
    AYCARD,
)
CLASS_COUNT = Clause(
    "kmeans.class-count",
    "On distinct points, a run that draws its own starts does not often end with fewer than k clusters.",
    "nombre de classes",
    INTERFACE,
)
SETTLES = Clause(
    "kmeans.settles",
    "The iteration goes on until the centers stop, even on tiny coordinates or when it converges slowly.",
    "convergence",
    AYCARD,
)
PRECISION = precision_clause("kmeans")

OFTEN = 0.3


def fixed_point(
    space: Space, centers: Floats, labels: Integers, tolerance: Tolerance, threshold: float
) -> Verdict:
    """Each point is with a nearest center, and each center is the mean of its cluster.

    The iteration may stop while the centers still move by `threshold`.
    """
    nearest = assigned_to_nearest(NEAREST, space, centers, labels, tolerance, slack=2 * threshold)
    mean = centers_are_means(MEAN, space, centers, labels, tolerance, slack=threshold)
    if (
        threshold
        and mean.failed
        and nearest_centers(space, centers, tolerance, 2 * threshold).sum() > space.n
    ):
        mean = MEAN.is_undecided("a last move below the stopping threshold may have changed the clusters")
    return Verdict.of([nearest, mean])


@requires(WELL_FORMED)
def check_kmeans(
    points: ArrayLike,
    centers: Any,
    labels: Any,
    inertia: Any = None,
    *,
    weights: ArrayLike | None = None,
    starts: ArrayLike | None = None,
    k: int | None = None,
    conventions: Conventions | None = None,
) -> Verdict:
    """Is this a fixed point of k-means and, given `starts`, one at which they can end?

    >>> check_kmeans([4, 6, 9, 9], centers=[4, 9], labels=[0, 0, 1, 1])
    kmeans.center-is-mean fails: the cluster {0, 1} has its center at 4, but its mean is 5
    """
    space, declared = Space(points, weights=weights), validated(conventions)
    origins = None if starts is None else read_points(starts, "starts", space.data.shape[1])
    k = k if origins is None else len(origins)
    ends, indices = read_centers(centers, None, space.data.shape[1]), read_indices(labels, space.n)
    if k is not None and len(ends) > k:
        raise Malformed("there are {count} centers, but k is {k}", count=len(ends), k=k)
    reported = None if inertia is None else float(read_numbers(inertia))
    threshold = declared.get("stopping_threshold", 0.0)

    def examine(clusters: Integers, tolerance: Tolerance) -> Iterator[Verdict]:
        settled = fixed_point(space, ends, clusters, tolerance, threshold)
        yield settled
        if reported is not None:
            yield _inertia(space, ends, clusters, reported, tolerance, declared)
        if origins is None:
            return
        lloyd = declared.get("kmeans_algorithm", "lloyd") == "lloyd"
        path = lloyd_path(space, origins, clusters, tolerance, threshold) if settled and lloyd else None
        if path is not None:
            yield path
        yield DESCENT.holds() if path else _descent(space, origins, clusters, tolerance)

    def clauses(tolerance: Tolerance) -> Iterator[Verdict]:
        yield under_some_numbering(
            indices, len(ends), declared, lambda own: Verdict.of(examine(own, tolerance))
        )

    return under_tolerance(clauses, tolerance_for(declared, space, ends), PRECISION)


def _inertia(
    space: Space,
    centers: Floats,
    labels: Integers,
    reported: float,
    tolerance: Tolerance,
    declared: Conventions,
) -> Verdict:
    required = float(space.weights @ gaps_to_centers(space.data, centers, labels) ** 2)
    floor = inertia_floor(space, tolerance, total_inertia(space), 2 * declared.get("stopping_threshold", 0.0))

    def value(convention: str) -> Verdict:
        factor = inertia_factor(convention, space)
        return same_inertia(INERTIA, reported, factor * required, tolerance, factor * floor)

    return under_some("inertia", declared, value, ["sum", "mean"])


def _descent(space: Space, starts: Floats, labels: Integers, tolerance: Tolerance) -> Verdict:
    nearest = nearest_centers(space, starts, tolerance)
    if may_leave_a_center_alone(nearest):
        return DESCENT.holds()
    before = float(space.weights @ gaps_to_centers(space.data, starts, nearest.argmax(axis=1)) ** 2)
    after = inertia_of(space, labels)
    if tolerance.exceeds(after.within, before, inertia_floor(space, tolerance, max(before, after.total))):
        return DESCENT.fails(
            "the inertia is {before} at the starts, and {after} at the end", before=before, after=after.within
        )
    return DESCENT.holds()


def check_class_count(runs: Sequence[tuple[Any, Any]], n: int, k: int) -> Verdict:
    """Do these runs, from different seeds on n distinct points, often lack a cluster?

    Honest random starts do lose clusters when k is large or near n. There, a run counts only if two of
    its centers coincide, as after a draw with replacement, unless no run on ample data ever has k.
    """
    short = [centers for centers, labels in runs if len(np.unique(labels)) < k]
    is_ample = n >= 5 * k
    if not (n == 2 or (is_ample and (k <= 3 or len(short) == len(runs)))):
        short = [centers for centers in short if len(np.unique(centers, axis=0)) < len(centers)]
    if runs and len(short) >= OFTEN * len(runs):
        return CLASS_COUNT.fails(
            "{short} of {runs} runs on {n} distinct points end with fewer than {k} clusters",
            short=len(short),
            runs=len(runs),
            n=n,
            k=k,
        )
    return CLASS_COUNT.holds()
