"""Ward's classes, as centers and masses: O(n) memory, and a k-d tree where there are few columns."""

from typing import Any

import numpy as np

from ...spec.core.arrays import Floats, Integers
from ...spec.fast.threads import cores, in_threads, slices
from .nearest_centers import nearest_centers
from .objects import squares

BLOCK = 1 << 18  # dissimilarities held at once
TREES_FROM = 150  # classes from which k-d trees pay, doubled for each column
FEW = 64  # searches that do not repay building a tree


class WardClasses:
    """Dissimilarities are 2nΔ: the squared distance between two centers over the sum of their lightness."""

    def __init__(self, points: Floats, masses: Floats) -> None:
        self.centers, self.masses = points.copy(), masses.copy()
        self.is_alive = np.ones(len(points), dtype=bool)

    def between(self, a: Any, b: Any) -> Floats:
        gaps = self.centers.take(a, axis=0) - self.centers.take(b, axis=0)
        return squares(gaps) / (self._lightness(a) + self._lightness(b))

    def merge(self, a: Integers, b: Integers) -> None:
        """Let each cluster of `a` absorb its match in `b`."""
        self.masses[a] += self.masses[b]
        share = (self.masses[b] / self.masses[a])[:, None]
        # Moving from the heavier part keeps its digits.
        step = self.centers[b] - self.centers[a]
        self.centers[a] = np.where(
            share < 0.5, self.centers[a] + share * step, self.centers[b] - (1 - share) * step
        )
        self.is_alive[b] = False

    def nearest(self, asking: Integers, barred: Integers) -> Integers:
        """For each cluster, the nearest other one that is not the one barred to it."""
        living = np.flatnonzero(self.is_alive)
        if len(asking) < FEW or len(living) < TREES_FROM * 2 ** self.centers.shape[1]:
            return self._nearest_of_all(asking, barred, living)
        neighbors, gaps = asking.copy(), np.full(len(asking), np.inf)
        # A light class is near from afar, so each range of masses has its own tree.
        ranges = np.log2(self.masses[living] / self.masses[living].min()).astype(int) // 4
        counts = np.bincount(ranges)
        for rank in np.argsort(-counts)[: np.count_nonzero(counts)]:
            self._improve(neighbors, gaps, asking, barred, living[ranges == rank])
        return neighbors

    def _nearest_of_all(self, asking: Integers, barred: Integers, living: Integers) -> Integers:
        centers, lightness = self.centers.take(living, axis=0), self._lightness(living)
        return living[nearest_centers(centers, lightness, *np.searchsorted(living, [asking, barred]))]

    def _improve(
        self, neighbors: Integers, gaps: Floats, asking: Integers, barred: Integers, group: Integers
    ) -> None:
        """Look among ever more of the group's nearest centers, until no farther one could be nearer."""
        from scipy.spatial import KDTree

        tree: Any = KDTree(self.centers.take(group, axis=0), balanced_tree=False, compact_nodes=False)
        lightness = self._lightness(group)

        def search(these: Integers) -> Integers:
            own = self._lightness(asking[these])
            spread = own + lightness.max()
            radius = np.sqrt((gaps[these] * spread).max()) * (1 + 1e-12)
            lengths, found = tree.query(
                self.centers[asking[these]], np.arange(1, k + 1), distance_upper_bound=radius
            )
            candidates, each = group.take(found, mode="clip"), np.arange(len(these))
            costs = np.square(lengths) / (own[:, None] + lightness.take(found, mode="clip"))
            costs[(candidates == asking[these, None]) | (candidates == barred[these, None])] = np.inf
            best = each, costs.argmin(axis=1)
            is_nearer = costs[best] < gaps[these]
            neighbors[these[is_nearer]], gaps[these[is_nearer]] = (
                candidates[best][is_nearer],
                costs[best][is_nearer],
            )
            return these[np.square(lengths)[:, -1] / spread < gaps[these]]

        unsettled, k = np.arange(len(asking)), 5
        while len(unsettled):
            step = max(FEW, min(BLOCK // k, len(unsettled) // (2 * cores()) + 1))
            blocks = [unsettled[block] for block in slices(len(unsettled), max(step, 4096 // k))]
            unsettled, k = np.concatenate(list(in_threads(search, blocks))), 4 * k

    def _lightness(self, classes: Any) -> Floats:
        return 0.5 / self.masses[classes]
