"""Ward, centroid and median linkage from points: a cluster is only a center and a mass.

The rows are taken in epochs, each with the clusters that are alive at some time in it.
"""

import numpy as np

from ..core.arrays import Floats, Integers, norms
from ..core.replay import Closer, Replay
from ..core.tolerance import Tolerance
from . import tuning
from .bands import square_factors
from .boxes import kd_tree
from .clusters import Clusters
from .earliest_violation import EarliestViolation
from .threads import in_threads, one_blas_thread, slices


class CenterScan:
    def __init__(self, clusters: Clusters) -> None:
        self.clusters, self.columns = clusters, clusters.space.data.shape[1]
        # A center is kept as an offset from one of its points, which loses no digit far from the origin.
        self.anchors = clusters.space.data.take(clusters.order[clusters.starts], axis=0)
        steps = self.anchors.take(clusters.right, axis=0) - self.anchors.take(clusters.left, axis=0)
        moves = np.pad(steps * clusters.shares[clusters.right, None], [(clusters.n, 0), (0, 0)])
        self.offsets = clusters.blend(moves, clusters.shares)
        self.lengths = self._between(clusters.left, clusters.right)

    @one_blas_thread()
    def replay(self, tolerance: Tolerance) -> Replay:
        clusters, referee, start = self.clusters, EarliestViolation(self.clusters, self.lengths, tolerance), 0
        by_place = np.argsort(clusters.starts, kind="stable")
        while start < clusters.n - 1:
            count = clusters.n - start
            is_pruned = tuning.pruning_pays(count, self.columns)
            stop = min(start + max(count // (2 if is_pruned else 4), tuning.BAND), clusters.n - 1)
            by_place = by_place[clusters.deaths[by_place] >= start]
            living = by_place[(clusters.births[by_place] < stop) & (referee.bars.reach[by_place] > 0)]
            if len(living):
                look = self._among_neighbors if is_pruned else self._among_all
                look(referee, living, slice(start, stop))
            start = stop
        return referee.replay()

    def _among_all(self, referee: EarliestViolation, living: Integers, epoch: slice) -> None:
        """Screen each cluster that dies in the epoch against all the others, by one matrix product."""
        dies = self.clusters.deaths[living] < epoch.stop
        living = np.concatenate([living[dies], living[~dies]])
        coordinates = np.ascontiguousarray(self._centers(living).T)
        lightness = self.clusters.lightness[living]

        def examine(band: slice) -> Closer | None:
            these, those = living[band], living[band.start :]
            near, far = square_factors(coordinates[:, band], coordinates[:, band.start :])
            # Shrinking |x|² and |y|² by their worst rounding lets no pair slip through.
            for squares in near[-1], far[-2]:
                squares *= 1 - 2.0**-50 * len(near)
            # One more column takes reach² · (lightness + lightness) from each squared distance.
            reach = np.maximum(referee.bars.reach[these], 0) ** 2
            near[-1] -= reach * lightness[band]
            near, far = np.vstack([near, -reach]).T, np.vstack([far, lightness[band.start :]])
            pairs = []
            for tile in slices(len(those), tuning.BLOCK // len(these)):
                rows, columns = np.divmod(np.flatnonzero(near @ far[:, tile] < 0), tile.stop - tile.start)
                pairs.append((these[rows], those[tile][columns]))
            return self._earliest(referee, *np.hstack(pairs))

        for found in in_threads(examine, slices(int(dies.sum()), tuning.BAND)):
            referee.uphold(found)

    def _among_neighbors(self, referee: EarliestViolation, living: Integers, epoch: slice) -> None:
        """Ask a k-d tree for ever more neighbors of each cluster, until they lie beyond its reach."""
        centers = self._centers(living)
        tree, unsettled, k = kd_tree(centers), np.arange(len(living)), tuning.NEIGHBORS

        def examine(asking: Integers) -> tuple[Closer | None, Integers]:
            bars, these = referee.bars, living[asking]
            # The lighter cluster of a pair finds it, so none need look farther than for its own equal.
            radii = np.minimum(bars.reach[these], bars.heights[epoch].max())
            radii *= np.sqrt(2 * self.clusters.lightness[these])
            asking, radii = asking[radii > 0], radii[radii > 0]
            gaps, neighbors = tree.query(centers[asking], k, distance_upper_bound=radii.max(initial=0))
            within = gaps < radii[:, None]
            rows, columns = np.nonzero(within)
            found = self._earliest(referee, living[asking[rows]], living[neighbors[rows, columns]])
            return found, asking[within[:, -1]]

        while len(unsettled):
            blocks, crowded = slices(len(unsettled), tuning.BLOCK // 4 // k), []
            for found, asking in in_threads(examine, [unsettled[block] for block in blocks]):
                referee.uphold(found)
                crowded.append(asking)
            unsettled, k = np.concatenate(crowded), 4 * k

    def _earliest(self, referee: EarliestViolation, a: Integers, b: Integers) -> Closer | None:
        together = self.clusters.live_together(a, b)
        a, b = a[together], b[together]
        lengths = [
            self._between(a[block], b[block]) for block in slices(len(a), tuning.BLOCK // self.columns)
        ]
        return referee.earliest(a, b, np.concatenate(lengths)) if lengths else None

    def _centers(self, members: Integers) -> Floats:
        """Rounding these sums moves a center by less than its floor, so it hides no pair."""
        return self.anchors.take(members, axis=0) + self.offsets.take(members, axis=0)

    def _between(self, a: Integers, b: Integers) -> Floats:
        gaps = self.anchors.take(a, axis=0) - self.anchors.take(b, axis=0)
        gaps += self.offsets.take(a, axis=0) - self.offsets.take(b, axis=0)
        return norms(gaps) * self.clusters.method.stretch(self.clusters.masses[a], self.clusters.masses[b])
