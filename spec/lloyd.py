"""Lloyd's iteration from given starts, under every tie-break (Aycard and Gaussier, slides 19 to 26)."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from .core.arrays import Booleans, Floats, Integers, norms
from .core.space import Space
from .core.tolerance import FLOAT64, Tolerance
from .core.verdict import Clause, Verdict, aycard
from .fast.candidate_centers import nearest_centers
from .fast.means import means
from .fast.tie_breaks import assignments, same_clusters
from .stopping import NO_EARLY_STOP, Stopping

LLOYD_PATH = Clause(
    "kmeans.lloyd-path",
    "From given starts, the clusters are those at which assigning and averaging in turn can end, under some "
    "tie-break. Once a cluster can become empty on the way, any fixed point will do.",
    "algorithme des k-moyennes",
    aycard(19),
)

MOST_TIE_BREAKS = 2000
MOST_WORK = 20_000_000  # tie-breaks × points


class Iteration(NamedTuple):
    """Assign each point to a nearest center, then move each center to the mean of its points."""

    number: int  # counted from 1
    before: Floats
    labels: Integers
    after: Floats
    may_empty: bool  # some tie-break leaves one of the centers `before` with no point
    is_small: bool  # the move is within the stopping threshold
    follows_small: bool  # the move before was

    @property
    def is_at_rest(self) -> bool:
        return np.array_equal(self.before, self.after)


class TooManyTieBreaks(Exception):
    pass


def iterations(
    space: Space,
    starts: Floats,
    tolerance: Tolerance = FLOAT64,
    stopping: Stopping = NO_EARLY_STOP,
    hint: Integers | None = None,
    splits_equal_points: bool = True,
) -> Iterator[Iteration]:
    """Every iteration that can follow from the starts, depth first. A center with no point stays where it is.

    Ties are broken as in `hint` early on, which spares most of the search if those labels can be reached.
    """
    k, budget = len(starts), min(MOST_TIE_BREAKS, MOST_WORK // space.n)

    def from_centers(centers: Floats, number: int, follows_small: bool) -> Iterator[Iteration]:
        nonlocal budget
        nearest = nearest_centers(space, centers, tolerance, size=space.n / k)
        may_empty = may_leave_a_center_alone(nearest)
        for rank, labels in enumerate(assignments(space, nearest, budget + 2, hint, splits_equal_points)):
            if rank > 0:
                budget -= 1
            if budget < 0:
                raise TooManyTieBreaks
            has_points = np.bincount(labels, minlength=k)[:, None] > 0
            moved = np.where(has_points, means(space.data, labels, space.weights, k), centers)
            is_small = not stopping.slack or stopping.is_small(centers, moved, tolerance)
            yield Iteration(number, centers, labels, moved, may_empty, is_small, follows_small)

    branches, seen = [from_centers(starts, 1, False)], set()
    while branches:
        step = next(branches[-1], None)
        if step is None:
            branches.pop()
            continue
        yield step
        is_counted = stopping.cap is not None and step.number <= stopping.cap and not step.is_at_rest
        state = step.after.tobytes(), step.is_small, step.number if is_counted else None
        if state not in seen:
            seen.add(state)
            branches.append(from_centers(step.after, step.number + 1, step.is_small))


def may_leave_a_center_alone(nearest: Booleans) -> bool:
    """Is there a center that is the only nearest one of no point?"""
    untied = nearest[nearest.sum(axis=1) == 1]
    return not untied.any(axis=0).all()


def can_empty_a_cluster(space: Space, starts: Floats) -> bool:
    """Can some tie-break leave a center with no point? With too many to try, it may."""
    try:
        return any(step.may_empty for step in iterations(space, starts))
    except TooManyTieBreaks:
        return True


def lloyd_path(
    space: Space,
    starts: Floats,
    centers: Floats,
    labels: Integers,
    tolerance: Tolerance,
    stopping: Stopping,
    is_fixed: bool,
) -> Verdict:
    """Does some tie-break lead from the starts to this answer? If it is no fixed point, the cap must."""
    used, end = centers[np.unique(labels)], starts
    floor = tolerance.center_floor(space.floors(tolerance).max(), space.n)

    def has_centers(others: Floats) -> bool:
        gaps = norms(used[:, None] - others).min(axis=1)
        return bool(gaps.max() <= tolerance.margin(np.ptp(space.data, axis=0).max(), floor))

    def may_stop_at(step: Iteration) -> bool:
        if is_fixed and (step.is_small or step.follows_small):
            return True
        if step.number == stopping.cap:
            return has_centers(step.after)
        return step.number - 1 == stopping.cap and has_centers(step.before)  # one more assignment

    try:
        for step in iterations(space, starts, tolerance, stopping, hint=labels):
            if step.may_empty and is_fixed:
                return LLOYD_PATH.holds()
            if may_stop_at(step) and same_clusters(space, step.labels, labels):
                return LLOYD_PATH.holds()
            if step.may_empty and step.number <= (stopping.cap or 0):
                return LLOYD_PATH.is_undecided("a cluster may become empty, and then the run may go anywhere")
            if step.number <= (stopping.cap or np.inf) and (step.is_at_rest or step.number == stopping.cap):
                end = step.after
    except TooManyTieBreaks:
        return LLOYD_PATH.is_undecided("there are too many tie-breaks to try them all")
    return LLOYD_PATH.fails(
        "from the starts {starts}, no tie-break ends at {got}; one ends at {end}",
        starts=starts,
        got=used,
        end=end,
    )
