"""Lloyd's iteration from given starts, under every tie-break (Aycard and Gaussier, slides 19 to 26)."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from .core.answers import read_partition
from .core.arrays import Booleans, Floats, Integers, norms
from .core.space import Space
from .core.tolerance import FLOAT64, Tolerance
from .core.verdict import AYCARD, Clause, Verdict
from .fast.candidate_centers import nearest_centers
from .fast.means import means
from .fast.tie_breaks import assignments, same_clusters

LLOYD_PATH = Clause(
    "kmeans.lloyd-path",
    "From given starts, the clusters are those at which assigning and averaging in turn can end, under some "
    "tie-break. Once a cluster can become empty on the way, any fixed point will do.",
    "algorithme des k-moyennes",
    AYCARD,
)

MOST_TIE_BREAKS = 2000


class Iteration(NamedTuple):
    """Assign each point to a nearest center, then move each center to the mean of its points."""

    before: Floats
    labels: Integers
    after: Floats
    may_empty: bool  # some tie-break leaves one of the centers `before` with no point
    may_stop: bool  # this move, or the one before, is within the stopping threshold


class TooManyTieBreaks(Exception):
    pass


def iterations(
    space: Space,
    starts: Floats,
    tolerance: Tolerance = FLOAT64,
    threshold: float = 0.0,
    hint: Integers | None = None,
    splits_equal_points: bool = True,
) -> Iterator[Iteration]:
    """Every iteration that can follow from the starts. A center with no point stays where it is.

    Ties are broken as in `hint` early on, which spares most of the search if those labels can be reached.
    """
    pending, seen, budget = [(starts, False)], set(), MOST_TIE_BREAKS
    while pending:
        centers, was_small = pending.pop()
        nearest = nearest_centers(space, centers, tolerance)
        may_empty = may_leave_a_center_alone(nearest)
        for rank, labels in enumerate(assignments(space, nearest, budget + 2, hint, splits_equal_points)):
            has_points = np.bincount(labels, minlength=len(centers))[:, None] > 0
            moved = np.where(has_points, means(space.data, labels, space.weights, len(centers)), centers)
            is_small = not threshold or not tolerance.exceeds(norms(moved - centers).max(), threshold)
            yield Iteration(centers, labels, moved, may_empty, is_small or was_small)

            if (moved.tobytes(), is_small) not in seen:
                seen.add((moved.tobytes(), is_small))
                pending.append((moved, is_small))
            if rank > 0:
                budget -= 1
            if budget < 0:
                raise TooManyTieBreaks


def may_leave_a_center_alone(nearest: Booleans) -> bool:
    """Is there a center that is the only nearest one of no point?"""
    untied = nearest[nearest.sum(axis=1) == 1]
    return not untied.any(axis=0).all()


def lloyd_path(
    space: Space, starts: Floats, labels: Integers, tolerance: Tolerance, threshold: float
) -> Verdict:
    """Does some tie-break lead from the starts to these clusters, which are known to be a fixed point?"""
    clusters, end = read_partition(labels, None), starts
    try:
        for step in iterations(space, starts, tolerance, threshold, hint=labels):
            if step.may_empty or (step.may_stop and same_clusters(space, step.labels, clusters)):
                return LLOYD_PATH.holds()
            if np.array_equal(step.before, step.after):
                end = step.after
    except TooManyTieBreaks:
        return LLOYD_PATH.is_undecided("there are too many tie-breaks to try them all")
    return LLOYD_PATH.fails(
        "from the starts {starts}, no tie-break ends at {got}; one ends at {end}",
        starts=starts,
        got=means(space.data, clusters, space.weights, clusters.max() + 1),
        end=end,
    )


def can_empty_a_cluster(space: Space, starts: Floats) -> bool:
    """Can some tie-break leave a center with no point? With too many to try, it may."""
    try:
        return any(step.may_empty for step in iterations(space, starts))
    except TooManyTieBreaks:
        return True
