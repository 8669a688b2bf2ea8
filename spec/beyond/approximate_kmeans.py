"""Two faster relatives of k-means, which do not promise to end at a fixed point.

Mini-batch: D. Sculley, Web-scale k-means clustering (2010).
Bisecting: M. Steinbach, G. Karypis and V. Kumar, A comparison of document clustering techniques (2000).
"""

import functools
from itertools import combinations, compress

import numpy as np

from ..core.arrays import Floats, Integers, first, norms
from ..core.space import Space
from ..core.tolerance import Tolerance
from ..core.verdict import Clause, Verdict
from ..core.wording import Group
from ..fast.candidate_centers import nearest_centers
from ..fast.halvings import MOST_ENUMERATED, halvings
from ..fast.means import means
from ..inertia import center_of_gravity, centers_are_means
from ..stopping import Stopping, could_be_last_means

MOST_TRIED = 1000  # splits, after which the search gives up

Branch = tuple[int, ...]


def centers_are_within_bounds(
    clause: Clause,
    space: Space,
    centers: Floats,
    labels: Integers,
    starts: Floats | None,
    tolerance: Tolerance,
) -> Verdict:
    """A mini-batch center is a running mean of its start and of some points, so it lies among them."""
    rows = space.data if starts is None else np.vstack([space.data, starts])
    low, high = rows.min(axis=0), rows.max(axis=0)
    floor = tolerance.center_floor(tolerance.floors(norms(rows)).max(), space.n)
    is_outside = norms(centers - centers.clip(low, high)) > tolerance.margin(norms(high - low), floor)
    if at := first(is_outside[labels]):
        return clause.fails(
            "the cluster {cluster} has its center at {got}, which is beyond all the points",
            cluster=Group(np.flatnonzero(labels == labels[at])),
            got=centers[labels[at]],
        )
    return clause.holds()


def bisected(
    nearest: Clause,
    mean: Clause,
    space: Space,
    centers: Floats,
    labels: Integers,
    tolerance: Tolerance,
    stopping: Stopping,
) -> Verdict:
    """The clusters come from splitting one cluster at a time in two, by k-means with k = 2."""
    own_means = centers_are_means(mean, space, centers, labels, tolerance, stopping.slack)
    if len(np.unique(labels)) == 1 or (own_means.failed and not stopping.slack):
        return own_means
    splits = Splits(space, centers, labels, tolerance, stopping.slack)
    clusters = tuple(np.unique(labels).tolist())
    if splits.lead_to(clusters):
        return Verdict.of([nearest.holds(), mean.holds()])
    # Only the last split is sure to have left both of its centers in the answer.
    has_a_last_split = any(splits.is_split((a,), (b,)) for a, b in combinations(clusters, 2))
    is_ruled_out = not stopping.slack and len(clusters) <= MOST_ENUMERATED and splits.tried <= MOST_TRIED
    if has_a_last_split and not is_ruled_out:
        return nearest.is_undecided(
            "no order of the splits was found, but not all of them could be ruled out"
        )
    if own_means.failed:
        return own_means
    return nearest.fails(
        "these clusters cannot come from splitting a cluster in two by k-means, again and again"
    )


class Splits:
    """The search for the splits. A branch is a cluster that was split, named by the labels that it became."""

    def __init__(
        self, space: Space, centers: Floats, labels: Integers, tolerance: Tolerance, slack: float
    ) -> None:
        self.space, self.centers, self.labels, self.tolerance = space, centers, labels, tolerance
        self.slack = slack + tolerance.center_floor(space.floors(tolerance).max(), space.n)
        self.means = means(space.data, labels, space.weights, len(centers))
        self.weights = np.bincount(labels, space.weights, len(centers)).astype(float)
        self.tried = 0
        self.lead_to = functools.cache(self._lead_to)

    def _lead_to(self, branch: Branch) -> bool:
        """The branch is one cluster, or else a split makes two branches of it that lead to theirs."""
        if len(branch) == 1:
            return True
        for sides in halvings(self.means[list(branch)], self.weights[list(branch)], 2 * self.slack):
            self.tried += 1
            if self.tried > MOST_TRIED + len(self.centers):
                break
            a, b = tuple(compress(branch, sides)), tuple(compress(branch, ~sides))
            if self.is_split(a, b) and self.lead_to(a) and self.lead_to(b):
                return True
        return False

    def is_split(self, a: Branch, b: Branch) -> bool:
        """On their own points, the two branches are a fixed point of k-means."""
        members = np.isin(self.labels, a + b)
        part = Space(self.space.data[members], weights=self.space.weights[members])
        sides = np.isin(self.labels[members], b).astype(np.intp)
        centers = np.array([self._center(a), self._center(b)])
        is_nearest = nearest_centers(part, centers, self.tolerance, 2 * self.slack)[np.arange(part.n), sides]
        return bool(is_nearest.all()) and could_be_last_means(
            part, centers, sides, self.tolerance, self.slack
        )

    def _center(self, branch: Branch) -> Floats:
        """The center of a cluster that was split is not in the answer, but it was at its mean."""
        if len(branch) == 1:
            return self.centers[branch[0]]
        return center_of_gravity(self.means[list(branch)], self.weights[list(branch)])
