"""Two faster relatives of k-means, which do not promise to end at a fixed point.

Mini-batch: D. Sculley, Web-scale k-means clustering (2010).
Bisecting: M. Steinbach, G. Karypis and V. Kumar, A comparison of document clustering techniques (2000).
"""

import functools
from itertools import combinations

import numpy as np

from ..core.arrays import Floats, Integers, first, norms
from ..core.space import Space
from ..core.tolerance import Tolerance
from ..core.verdict import Clause, Verdict
from ..core.wording import Group
from ..fast.candidate_centers import nearest_centers
from ..fast.means import means
from ..inertia import centers_are_means
from ..stopping import Stopping, could_be_last_means

MOST_FORESTS = 1000  # tried in the search for an order of the splits

Branch = frozenset[int]  # the labels of the clusters into which one cluster was split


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
    splits = Splits(space, centers, labels, tolerance, stopping)
    clusters = frozenset(Branch([label]) for label in np.unique(labels).tolist())
    if splits.lead_to(clusters):
        return Verdict.of([nearest.holds(), mean.holds()])
    # Only the last split is sure to have left both of its centers in the answer.
    has_a_last_split = any(splits.is_split(a, b) for a, b in combinations(clusters, 2))
    if has_a_last_split and (stopping.slack or len(splits.tried) > MOST_FORESTS):
        return nearest.is_undecided(
            "no order of the splits was found, but not all of them could be ruled out"
        )
    if own_means.failed:
        return own_means
    return nearest.fails(
        "these clusters cannot come from splitting a cluster in two by k-means, again and again"
    )


class Splits:
    """Searches for the splits by undoing them: join two clusters that a split could have made, and so on."""

    def __init__(
        self, space: Space, centers: Floats, labels: Integers, tolerance: Tolerance, stopping: Stopping
    ) -> None:
        self.space, self.centers, self.labels = space, centers, labels
        self.tolerance = tolerance
        self.slack = stopping.slack + tolerance.center_floor(space.floors(tolerance).max(), space.n)
        self.means = means(space.data, labels, space.weights, len(centers))
        self.weights = np.bincount(labels, space.weights, len(centers))
        self.tried: set[frozenset[Branch]] = set()
        self.is_split = functools.cache(self._is_split)
        self.center = functools.cache(self._center)

    def lead_to(self, forest: frozenset[Branch]) -> bool:
        if len(forest) == 1:
            return True
        if forest in self.tried or len(self.tried) > MOST_FORESTS:
            return False
        self.tried.add(forest)
        pairs = sorted(combinations(sorted(forest, key=min), 2), key=self._gain)
        return any(self.is_split(a, b) and self.lead_to(forest - {a, b} | {a | b}) for a, b in pairs)

    def _gain(self, pair: tuple[Branch, Branch]) -> float:
        """The inertia that this split removed. The last splits usually remove the least."""
        a, b = (self.weights[list(branch)].sum() for branch in pair)
        return a * b / (a + b) * norms(self.center(pair[0]) - self.center(pair[1])) ** 2

    def _center(self, branch: Branch) -> Floats:
        """The center of a cluster that was split is not in the answer, but it was at its mean."""
        if len(branch) == 1:
            return self.centers[min(branch)]
        return np.average(self.means[list(branch)], axis=0, weights=self.weights[list(branch)])

    def _is_split(self, a: Branch, b: Branch) -> bool:
        members = np.isin(self.labels, list(a | b))
        part = Space(self.space.data[members], weights=self.space.weights[members])
        sides = np.isin(self.labels[members], list(b)).astype(np.intp)
        centers = np.array([self.center(a), self.center(b)])
        is_nearest = nearest_centers(part, centers, self.tolerance, 2 * self.slack)[np.arange(part.n), sides]
        return bool(is_nearest.all()) and could_be_last_means(
            part, centers, sides, self.tolerance, self.slack
        )
