"""Ward, centroid and median linkage from points: a class is only a center and a mass.

The rows are taken in epochs, each with the classes that are alive at some time in it.
"""

import numpy as np

from ..arrays import Floats, Integers, norms
from ..stage import Closer
from ..threads import in_threads, slices
from . import tuning
from .bands import squared_distances
from .classes import Classes
from .referee import Referee


class CenterScan:
    def __init__(self, classes: Classes) -> None:
        self.classes = classes
        # A center is kept as an offset from one of its objects, which loses no digit far from the origin.
        self.anchors = classes.space.data[classes.order[classes.starts]]
        steps = self.anchors[classes.right] - self.anchors[classes.left]
        self.offsets = classes.blend(steps.T * classes.shares[classes.right], classes.shares).T.copy()
        self.lengths = self.between(classes.left, classes.right)

    def between(self, a: Integers, b: Integers) -> Floats:
        gaps = self.anchors.take(a, axis=0) - self.anchors.take(b, axis=0)
        gaps += self.offsets.take(a, axis=0) - self.offsets.take(b, axis=0)
        return norms(gaps) * self.classes.method.stretch(self.classes.masses[a], self.classes.masses[b])

    def search(self, referee: Referee) -> None:
        classes, start = self.classes, 0
        by_place = np.argsort(classes.starts, kind="stable")
        while start < classes.n - 1:
            count = classes.n - start
            is_pruned = tuning.pruning_pays(count, self.anchors.shape[1])
            stop = min(start + max(count // (2 if is_pruned else 4), tuning.BAND), classes.n - 1)
            by_place = by_place[classes.deaths[by_place] >= start]
            living = by_place[(classes.births[by_place] < stop) & (referee.bars.reach[by_place] > 0)]
            # Rounding these sums moves a center by less than its floor, so it hides no pair.
            centers = self.anchors[living] + self.offsets[living]
            if len(living):
                look = self._among_neighbors if is_pruned else self._among_all
                look(referee, living, centers, slice(start, stop))
            start = stop

    def _among_all(self, referee: Referee, living: Integers, centers: Floats, epoch: slice) -> None:
        """Measure each class that dies in the epoch against all the later ones."""
        classes = self.classes
        dies = classes.deaths[living] < epoch.stop
        ranks = np.argsort(~dies, kind="stable")
        living, coordinates = living[ranks], np.ascontiguousarray(centers[ranks].T)
        lightness = 0.5 / classes.masses[living]

        def examine(band: slice) -> Closer | None:
            these, those = living[band], living[band.start :]
            squares = np.empty((len(these), len(those)))
            squared_distances(coordinates[:, band], coordinates[:, band.start :], squares)
            if classes.method.name == "ward":
                for row, own in zip(squares, lightness[band], strict=True):
                    row /= own + lightness[band.start :]
            rows, columns = referee.suspects(these, those, squares, squared=True)
            return self._earliest(referee, these[rows], those[columns])

        for found in in_threads(examine, slices(int(dies.sum()), tuning.BAND)):
            referee.uphold(found)

    def _among_neighbors(self, referee: Referee, living: Integers, centers: Floats, epoch: slice) -> None:
        """Ask a k-d tree for ever more neighbors of each class, until they lie beyond its reach."""
        from scipy.spatial import KDTree

        tree = KDTree(centers, balanced_tree=False, compact_nodes=False)
        # The lighter class of a pair finds it: the stretch is then at least that between its equals.
        stretch = self.classes.method.stretch(*[self.classes.masses[living]] * 2) * np.ones(len(living))

        def examine(asking: Integers) -> tuple[Closer | None, Integers]:
            bars = referee.bars
            radii = np.minimum(bars.reach[living[asking]], bars.heights[epoch].max()) / stretch[asking]
            asking, radii = asking[radii > 0], radii[radii > 0]
            gaps, neighbors = map(
                np.asarray, tree.query(centers[asking], k, distance_upper_bound=radii.max(initial=0))
            )
            within = gaps < radii[:, None]
            rows, columns = np.nonzero(within)
            a, b = living[asking[rows]], living[neighbors[rows, columns]]
            together = referee.live_together(a, b)
            return self._earliest(referee, a[together], b[together]), asking[within[:, -1]]

        unsettled, k = np.arange(len(living)), tuning.NEIGHBORS
        while len(unsettled):
            blocks = [unsettled[block] for block in slices(len(unsettled), tuning.BLOCK // 4 // k)]
            crowded = []
            for found, asking in in_threads(examine, blocks):
                referee.uphold(found)
                crowded.append(asking)
            unsettled, k = np.concatenate(crowded), 4 * k

    def _earliest(self, referee: Referee, a: Integers, b: Integers) -> Closer | None:
        blocks = slices(len(a), tuning.BLOCK // self.anchors.shape[1])
        return referee.earliest(a, b, np.concatenate([[], *(self.between(a[x], b[x]) for x in blocks)]))
