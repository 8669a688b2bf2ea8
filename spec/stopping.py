"""When k-means may stop: the ε of Aycard and Gaussier, slide 19, and the rules that libraries add to it."""

import math
from dataclasses import dataclass

import numpy as np

from .core.arrays import Floats, Integers, norms
from .core.center_margins import misplaced_centers
from .core.conventions import Convention, Conventions, is_a_count
from .core.space import Space
from .core.tolerance import Tolerance
from .fast.candidate_centers import nearest_centers
from .fast.means import means
from .inertia import total_inertia

THRESHOLD = Convention("stopping_threshold", "How far a center may still move when k-means stops")
RELATIVE_THRESHOLD = Convention(
    "relative_threshold",
    "k-means may stop once the squared moves of the centers sum to this share of the columns' mean variance",
)
MAX_ITERATIONS = Convention(
    "max_iterations",
    "A whole number of iterations, from 1 up, after which k-means stops",
    accepts=is_a_count,
)


@dataclass(frozen=True)
class Stopping:
    """A run goes on until no center moves, unless it declares one of these."""

    longest_move: float = 0.0  # it may stop once no center moves farther
    total_move: float = 0.0  # or once √Σ move² is no larger
    cap: int | None = None  # or after this many iterations

    @staticmethod
    def declared(conventions: Conventions, space: Space) -> "Stopping":
        squares = conventions.get("relative_threshold", 0.0)
        if squares:  # the variance is taken with the weights or without
            squares *= max(space.data.var(axis=0).mean(), total_inertia(space) / space.data.shape[1])
        cap = conventions.get("max_iterations")
        return Stopping(conventions.get("stopping_threshold", 0.0), math.sqrt(squares), cap)

    @property
    def slack(self) -> float:
        """The farthest that a center may have moved in the last iteration, unless the cap ended the run."""
        return max(self.longest_move, self.total_move)

    def is_small(self, before: Floats, after: Floats, tolerance: Tolerance) -> bool:
        moves = norms(after - before)
        floor = tolerance.center_floor(tolerance.floors(norms(after)).max(), 1)
        is_long = tolerance.exceeds(moves.max(), self.longest_move, floor)
        return not (is_long and tolerance.exceeds(norms(moves), self.total_move, floor))

    def may_reach_cap(self, n: int, k: int) -> bool:
        """Each move lowers the inertia, so no labels come twice, and kⁿ moves are the most there can be."""
        return self.cap is not None and self.cap <= k ** min(n, 64)


NO_EARLY_STOP = Stopping()


def could_be_last_means(
    space: Space, centers: Floats, labels: Integers, tolerance: Tolerance, slack: float
) -> bool:
    """Could these be the means of the clusters as they were before a last move of at most `slack`?

    Only points near a boundary can have changed cluster since. The others pull each center toward their
    mean, and those that may have been in its cluster must be able to pull it back.
    """
    nearest = nearest_centers(space, centers, tolerance, 2 * slack)
    is_sure = nearest.sum(axis=1) == 1
    required = means(space.data, labels, space.weights, len(centers))
    floor = tolerance.center_floor(space.floors(tolerance).max(), space.n)
    for j in np.flatnonzero(misplaced_centers(space, labels, centers, required, tolerance, slack)):
        members, direction = nearest[:, j], required[j] - centers[j]
        pulls = space.weights[members] * ((space.data[members] - centers[j]) @ direction / norms(direction))
        least = pulls[is_sure[members] | (pulls < 0)].sum()
        if not least <= tolerance.margin(np.abs(pulls).sum(), floor * space.weights[members].sum()):
            return False
    return True
