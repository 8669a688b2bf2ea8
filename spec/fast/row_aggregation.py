"""Complete, average and weighted linkage, and the methods of centers on a table.

Between two clusters, each needs the largest or a mean entry of the table. Those of a cluster follow from
those of its parts, so a band of the table folds up the tree: first along one side, then along the other.
Each cluster meets the clusters that lie wholly to its left.
"""

from itertools import pairwise
from typing import Any

import numpy as np

from ..core.arrays import Floats, Integers
from ..core.replay import Closer, Replay
from ..core.tolerance import Tolerance
from . import tuning
from .bands import require_bands
from .clusters import Clusters
from .earliest_violation import EarliestViolation
from .threads import in_threads, slices

Rows = dict[int, Floats]  # from a cluster to those on its left, in the order of `by_stop`


class FoldScan:
    def __init__(self, clusters: Clusters, heights: Floats) -> None:
        require_bands(clusters.n, 4)  # for twice as many clusters as points, and for the near ones again
        self.clusters, self.heights, self.lengths = clusters, heights, None

    def replay(self, tolerance: Tolerance) -> Replay:
        """A pass finds the true lengths, but needs them to set its bars: the first borrows the heights."""
        if self.lengths is None:
            leeway = tolerance.relative / 8
            trial = EarliestViolation(self.clusters, np.abs(self.heights) * (1 + leeway), tolerance)
            self.lengths = _Pass(trial).run()
            referee, known = (
                EarliestViolation(self.clusters, self.lengths, tolerance),
                len(trial.replay().lengths),
            )
            if not self.clusters.method.uses_centers:  # whose findings rest on the borrowed heights too
                referee.uphold(trial.closer)
            were_true = np.allclose(self.lengths[:known], self.heights[:known], rtol=leeway, atol=0)
            if were_true and referee.closer == trial.closer:
                return referee.replay()
        referee = EarliestViolation(self.clusters, self.lengths, tolerance)
        _Pass(referee).run()
        return referee.replay()


class _Pass:
    def __init__(self, referee: EarliestViolation) -> None:
        self.referee, self.clusters = referee, referee.clusters
        clusters, levels = self.clusters, [0] * self.clusters.n
        for a, b in zip(clusters.left.tolist(), clusters.right.tolist(), strict=True):
            levels.append(max(levels[a], levels[b]) + 1)
        self.levels, self.parts = np.array(levels), np.column_stack([clusters.left, clusters.right])
        self.by_level = np.lexsort((clusters.starts, self.levels))
        self.count_before = np.searchsorted(
            clusters.stops[clusters.by_stop], np.arange(clusters.n + 1), "right"
        )
        self.entries = np.empty(clusters.n - 1)  # between the two parts of each row
        self.peaks = np.maximum.accumulate(np.append(referee.lengths, 0))
        if clusters.method.uses_centers:
            gaps = referee.lengths**2 * (
                clusters.lightness[clusters.left] + clusters.lightness[clusters.right]
            )
            self.variances = self._variances(gaps, clusters.shares)

    def run(self) -> Floats:
        """Tell the referee of every suspect pair, and return the true length of every row."""
        clusters, referee, bands, rows = self.clusters, self.referee, self._bands(), {}
        for band, (found, outermost) in zip(bands, in_threads(self._scan_band, bands), strict=True):
            referee.uphold(found)
            rows |= outermost
            ending = clusters.by_stop[self.count_before[band.start] : self.count_before[band.stop]]
            for whole in ending[clusters.starts[ending] < band.start].tolist():
                a, b = clusters.left[whole - clusters.n], clusters.right[whole - clusters.n]
                before = clusters.by_stop[: len(rows[a])]
                self.entries[whole - clusters.n] = rows[b][-1]
                parts = np.array([[rows.pop(a), rows.pop(b)[: len(before)]]])
                rows[whole] = self._joined(parts, clusters.shares[None, [a, b]], np.empty((1, len(before))))[
                    0
                ]
                if len(before):
                    referee.uphold(self._earliest(np.array([whole]), before, rows[whole][None]))
        if clusters.method.uses_centers:
            self.variances = self._variances(self.entries, clusters.shares**2)
        return self._lengths(self._measures(clusters.left, clusters.right, self.entries))

    def _bands(self) -> list[slice]:
        """Runs of places, each ended between two large clusters, so that few clusters straddle them."""
        clusters, cuts = self.clusters, [0]
        joined = np.zeros(clusters.n, dtype=np.intp)
        joined[clusters.starts[clusters.right]] = clusters.sizes[clusters.n :]
        while cuts[-1] + tuning.BAND < clusters.n:
            earliest = cuts[-1] + (tuning.BAND + 1) // 2
            cuts.append(earliest + int(joined[earliest : cuts[-1] + tuning.BAND + 1].argmax()))
        return [slice(*ends) for ends in pairwise([*cuts, clusters.n])]

    def _scan_band(self, band: slice) -> tuple[Closer | None, Rows]:
        """Examine the clusters within a band, and give the rows of the outermost, from which others grow."""
        clusters, width = self.clusters, band.stop - band.start
        others = self.by_level[clusters.stops[self.by_level] <= band.stop]
        is_inner = clusters.starts[others] >= band.start
        inner = others[is_inner]
        panel = np.empty((len(others), width))  # from every cluster so far to the points of the band
        clusters.bands.band(band, panel[: band.stop].T)
        slots = self._fold(others, panel)

        near = np.flatnonzero(is_inner | self._may_matter(inner, others, panel))
        table = np.empty((len(inner), len(near)))  # from the clusters of the band to the near ones
        table[:width] = panel.take(near, axis=0).T
        inner_slots, rows = self._fold(inner, table), inner[width:] - clusters.n
        columns = np.searchsorted(near, slots[clusters.left[rows]])
        self.entries[rows] = table[inner_slots[clusters.right[rows]], columns]
        return self._earliest(inner, others[near], table), self._outermost_rows(inner, others, panel, slots)

    def _outermost_rows(self, inner: Integers, others: Integers, panel: Floats, slots: Integers) -> Rows:
        clusters, width = self.clusters, panel.shape[1]
        outermost = np.setdiff1d(inner, self.parts[inner[width:] - clusters.n], assume_unique=True)
        outermost = outermost[np.argsort(clusters.starts[outermost])]
        starts = clusters.starts[outermost]
        # The clusters that grow from these come too late to meet most of the others.
        late = np.flatnonzero(clusters.deaths[others] >= clusters.deaths[outermost].min())
        folded = np.full((len(outermost), len(others)), np.inf)
        if clusters.method.name == "complete":
            folded[:, late] = np.maximum.reduceat(panel[late], starts - starts[0], axis=1).T
        else:
            shares = np.eye(len(inner), width)
            folded[:, late] = shares[self._fold(inner, shares)[outermost]] @ panel[late].T
        return {
            whole: row[slots[clusters.by_stop[: self.count_before[start]]]]
            for whole, start, row in zip(outermost.tolist(), starts, folded, strict=True)
        }

    def _may_matter(self, inner: Integers, others: Integers, panel: Floats) -> Any:
        """Which clusters could be too close to one in the band.

        By the median condition, a cluster comes below the merges made so far only if one of its points does.
        """
        clusters, matters = self.clusters, self.referee.bars.reach[others] > 0
        if clusters.method.may_invert:
            return matters
        lightest = inner[clusters.masses[inner].argmin()]
        least = panel[np.arange(len(panel)), panel.argmin(axis=1)]  # on short rows, faster than `min`
        last_rows = np.minimum(clusters.deaths[others], clusters.deaths[inner].max())
        return matters & (self._lengths(self._measures(lightest, others, least)) < self.peaks[last_rows])

    def _fold(self, members: Integers, table: Floats) -> Integers:
        """Fill the rows of the clusters, listed by level, from those of the points. Say where each is."""
        clusters = self.clusters
        slots = np.empty(2 * clusters.n - 1, dtype=np.intp)
        slots[members] = np.arange(len(members))
        parts, levels = self.parts.take(members - clusters.n, axis=0, mode="clip"), self.levels.take(members)
        sources, shares = slots.take(parts), clusters.shares.take(parts)[:, None]
        level_stops = levels.searchsorted(np.arange(levels[-1] + 1), "right").tolist()
        block_starts = range(level_stops[0], len(members), max(1, tuning.BLOCK // 4 // table.shape[1]))
        for start, stop in pairwise(sorted({*level_stops, *block_starts})):
            self._joined(table.take(sources[start:stop], axis=0), shares[start:stop], table[start:stop])
        return slots

    def _joined(self, parts: Floats, shares: Floats, out: Floats) -> Floats:
        """The row of each A∪B, from the pair of rows and the pair of shares of A and B."""
        if self.clusters.method.name == "complete":
            return np.maximum(parts[:, 0], parts[:, 1], out=out)
        return np.matmul(shares, parts, out=out[:, None])[:, 0]

    def _variances(self, squares: Floats, portions: Floats) -> Floats:
        """With shares α and β: αV(A) + βV(B) + αβ‖g(A) − g(B)‖², or α²V(A) + β²V(B) + αβ·mean d²."""
        clusters = self.clusters
        own = clusters.shares[clusters.left] * clusters.shares[clusters.right] * squares
        return clusters.blend(np.pad(own, (clusters.n, 0)), portions)

    def _measures(self, a: Any, b: Any, entries: Floats) -> Floats:
        """D(A,B), squared if the entries are. By Huygens' theorem, centers are nearer by their variances."""
        if not self.clusters.method.uses_centers:
            return entries
        measures = entries - self.variances[b]
        measures -= self.variances[a]
        measures /= self.clusters.lightness[a] + self.clusters.lightness[b]
        return measures

    def _lengths(self, measures: Floats) -> Floats:
        return np.sqrt(np.maximum(measures, 0)) if self.clusters.bands.squared else measures

    def _earliest(self, a: Integers, b: Integers, entries: Floats) -> Closer | None:
        """Put to the referee the pairs that live together, and lie within the reach of both."""
        clusters, reach, suspects = self.clusters, self.referee.bars.reach, []
        reach_a, reach_b = (np.maximum(reach[side], 0) ** (1 + clusters.bands.squared) for side in (a, b))
        for block in slices(len(a), tuning.BLOCK // 4 // len(b)):
            measures = self._measures(a[block, None], b, entries[block])
            within = (measures < reach_a[block, None]) & (measures < reach_b)
            suspects.append(np.flatnonzero(within) + block.start * len(b))
        rows, columns = np.divmod(np.concatenate(suspects), len(b))
        rows, columns = np.compress(clusters.live_together(a[rows], b[columns]), [rows, columns], axis=1)
        a, b = a[rows], b[columns]
        return self.referee.earliest(a, b, self._lengths(self._measures(a, b, entries[rows, columns])))
