"""k-means ends at a fixed point (Aycard and Gaussier, slide 19)."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from numpy.typing import ArrayLike

from .assignment import assigned_to_nearest, under_some_numbering
from .beyond.approximate_kmeans import bisected, centers_are_within_bounds
from .core.answers import (
    Malformed,
    form_clause,
    read_assigned,
    read_centers,
    read_numbers,
    read_partition,
    requires,
)
from .core.arrays import Floats, Integers
from .core.center_margins import effect_on_inertia, floor_of_part, inertia_floor
from .core.conventions import Convention, Conventions, is_a_count, tolerance_for, under_some, validated
from .core.errors import InputError
from .core.space import Space, read_points
from .core.tolerance import Tolerance, precision_clause, under_tolerance
from .core.verdict import INTERFACE, Clause, Verdict, aycard
from .core.witness import Witness
from .errata import E1, E9
from .fast.candidate_centers import nearest_centers
from .fast.means import gaps_to_centers, means
from .inertia import centers_are_means, inertia_factor, inertia_of, same_inertia, total_inertia
from .lloyd import lloyd_path, may_leave_a_center_alone
from .stopping import RELATIVE_THRESHOLD, Stopping, could_be_last_means

WELL_FORMED = form_clause(
    "kmeans",
    "The answer is at most k finite centers, a center's index for each point, and optionally their inertia.",
)
NEAREST = Clause(
    "kmeans.nearest-center",
    "At the end, each point is with a nearest center.",
    "affectation",
    aycard(19),
)
MEAN = Clause(
    "kmeans.center-is-mean",
    "At the end, the center of each cluster that has a point is its weighted mean.",
    "centre de gravité",
    aycard(19),
    E1,
)
INERTIA = Clause(
    "kmeans.inertia",
    "The reported inertia is the weighted sum or mean of squared distances from the points to their centers.",
    "inertie intraclasse",
    aycard(32),
    E9,
)
DESCENT = Clause(
    "kmeans.descent",
    "The within-cluster inertia never rises: unless a cluster empties, it ends no higher than it starts.",
    "minimum local",
    aycard(27),
)
CLASS_COUNT = Clause(
    "kmeans.class-count",
    "On distinct points, a run that draws its own starts does not often end with fewer than k clusters.",
    "nombre de classes",
    INTERFACE,
)
SETTLES = Clause(
    "kmeans.settles",
    "The iteration goes on until the centers stop, or for as long as is declared, even on tiny coordinates "
    "or when it converges slowly.",
    "convergence",
    aycard(19),
)
PRECISION = precision_clause("kmeans")

ALGORITHM = Convention(
    "kmeans_algorithm",
    "How k-means moves its centers",
    ("lloyd", "hartigan-wong", "macqueen", "other", "mini-batch", "bisecting"),
)
USUAL_THRESHOLDS = (1e-4, 1e-3)  # the first is scikit-learn's


def fixed_point(
    space: Space, centers: Floats, labels: Integers, tolerance: Tolerance, slack: float
) -> Verdict:
    """Each point is with a nearest center, and each center is the mean of its cluster.

    With a stopping threshold, the centers may have moved by `slack` since the points were assigned.
    Or else the points were assigned once more, and the centers are the means of the clusters before that.
    """
    nearest = assigned_to_nearest(NEAREST, space, centers, labels, tolerance, 2 * slack)
    mean = centers_are_means(MEAN, space, centers, labels, tolerance, slack)
    if slack and mean.failed:
        is_just_assigned = assigned_to_nearest(NEAREST, space, centers, labels, tolerance)
        if is_just_assigned and could_be_last_means(space, centers, labels, tolerance, slack):
            mean = MEAN.holds()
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
    if k is not None and not is_a_count(k):
        raise InputError(f"k must be a whole number from 1 up, not {k!r}")
    ends = read_centers(centers, None, space.data.shape[1])
    indices = read_assigned(labels, space.n, space.coordinates)
    if k is not None and len(ends) > k:
        raise Malformed("there are {count} centers, but k is {k}", count=len(ends), k=k)
    reported = None if inertia is None else float(read_numbers(inertia))
    run = Run(space, origins, k or len(ends), ends, indices, reported)
    verdict = run.judge(declared)
    return _with_threshold_that_fits(verdict, run, declared) if verdict.failed else verdict


@requires(WELL_FORMED)
def check_kmeans_labels(
    labels: Any,
    points: ArrayLike,
    weights: ArrayLike | None = None,
    *,
    conventions: Conventions | None = None,
) -> Verdict:
    """Are these clusters, with their means as centers, a fixed point of k-means?"""
    space, declared = Space(points, weights=weights), validated(conventions)
    clusters = read_partition(labels, space.n, space.coordinates)
    centers = means(space.data, clusters, space.weights, clusters.max() + 1)
    slack, size = Stopping.declared(declared, space).slack, space.n / len(centers)
    return under_tolerance(
        lambda tolerance: [
            assigned_to_nearest(NEAREST, space, centers, clusters, tolerance, 2 * slack, size)
        ],
        tolerance_for(declared, space),
        PRECISION,
    )


class Run(NamedTuple):
    """What a run of k-means was given, and what it returned."""

    space: Space
    starts: Floats | None
    k: int
    centers: Floats
    labels: Integers
    inertia: float | None

    def judge(self, declared: Conventions) -> Verdict:
        stopping = Stopping.declared(declared, self.space)

        def clauses(tolerance: Tolerance) -> Iterator[Verdict]:
            def examine(labels: Integers) -> Verdict:
                return Verdict.of(self._replace(labels=labels).clauses(tolerance, stopping, declared))

            yield under_some_numbering(self.labels, len(self.centers), declared, examine)

        return under_tolerance(clauses, tolerance_for(declared, self.space, self.centers), PRECISION)

    def clauses(self, tolerance: Tolerance, stopping: Stopping, declared: Conventions) -> Iterator[Verdict]:
        """Each algorithm is held to its own promise."""
        space, starts, k, centers, labels, inertia = self
        algorithm = declared.get(ALGORITHM.name, "lloyd")
        if algorithm == "mini-batch":
            yield assigned_to_nearest(NEAREST, space, centers, labels, tolerance)
            yield centers_are_within_bounds(MEAN, space, centers, labels, starts, tolerance)
        elif algorithm == "bisecting":
            splits = bisected(NEAREST, MEAN, space, centers, labels, tolerance, stopping)
            yield _maybe_capped(splits) if stopping.may_reach_cap(space.n, k) else splits
        else:
            yield from self.iteration(tolerance, stopping, is_lloyd=algorithm == "lloyd")
        if inertia is not None:
            yield _inertia(space, centers, labels, inertia, tolerance, stopping.slack, declared)

    def iteration(self, tolerance: Tolerance, stopping: Stopping, is_lloyd: bool) -> Iterator[Verdict]:
        """The run ends at a fixed point, and got there from its starts."""
        space, starts, k, centers, labels, _ = self
        end = fixed_point(space, centers, labels, tolerance, stopping.slack)
        # A run that its cap cuts short has just assigned, or just averaged: one of the two clauses holds.
        is_cut_short = end.failed and any(end.parts) and stopping.may_reach_cap(space.n, k)
        if starts is not None and is_lloyd and (end or is_cut_short):
            path = lloyd_path(space, starts, centers, labels, tolerance, stopping, is_fixed=bool(end))
            if path:  # so the cap explains any clause of the fixed point that fails
                yield from (*filter(None, end.parts), path, DESCENT.holds())
                return
            yield from (_maybe_capped(end) if path.undecided else end, path)
        else:
            yield _maybe_capped(end) if is_cut_short else end
        if starts is not None:
            yield _descent(space, starts, labels, tolerance)


def _maybe_capped(verdict: Verdict) -> Verdict:
    """What fails is left undecided, since an answer does not say how many iterations it took."""
    return Verdict.of(
        part.clause.is_undecided("{fault}; but the run may have reached max_iterations", fault=part.witness)
        if part.failed and part.clause
        else part
        for part in verdict.parts or (verdict,)
    )


def _with_threshold_that_fits(verdict: Verdict, run: Run, declared: Conventions) -> Verdict:
    """If the only fault is to have stopped a little early, say what the program should declare."""

    def fits(threshold: float) -> bool:
        return bool(run.judge({**declared, RELATIVE_THRESHOLD.name: threshold}))

    fault, broken = verdict.witness, [part.clause for part in verdict.parts if part.failed]
    if fault is None or broken not in ([NEAREST], [MEAN]) or not fits(max(USUAL_THRESHOLDS)):
        return verdict
    witness = Witness(
        '{fault}; if the program stops early on purpose, the convention "relative_threshold": {fit} '
        "allows this answer",
        fault=fault,
        fit=next(filter(fits, USUAL_THRESHOLDS)),
        point=fault.point,
        got=fault.got,
        required=fault.required,
    )
    return Verdict.of(
        replace(part, witness=witness) if part.witness is fault else part for part in verdict.parts
    )


def _inertia(
    space: Space,
    centers: Floats,
    labels: Integers,
    reported: float,
    tolerance: Tolerance,
    slack: float,
    declared: Conventions,
) -> Verdict:
    required = float(space.weights @ gaps_to_centers(space.data, centers, labels) ** 2)
    floor = floor_of_part(space, tolerance, required, total_inertia(space), size=1)
    floor += effect_on_inertia(2 * slack, required)  # it may be measured before the last move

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
