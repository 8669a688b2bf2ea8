"""Complete, average and weighted linkage, and the methods of centers on a table.

Between two classes, each needs the largest or a mean entry of the table. Those of a class follow from
those of its parts, so a band of the table folds up the tree: first along one side, then along the other.
Each class meets the classes that lie wholly to its left.
"""

from itertools import pairwise
from typing import Any

import numpy as np

from ..core.arrays import Floats, Integers
from ..core.tolerance import Tolerance
from ..stage import Closer, Replay
from . import tuning
from .bands import require_bands
from .classes import Classes
from .earliest_violation import EarliestViolation
from .threads import in_threads, slices

Rows = dict[int, Floats]  # from a class to those on its left, in the order of `by_stop`


class FoldScan:
    def __init__(self, classes: Classes, heights: Floats) -> None:
        require_bands(classes.n, 4)  # for twice as many classes as objects, and for the near ones again
        self.classes, self.heights, self.lengths = classes, heights, None

    def replay(self, tolerance: Tolerance) -> Replay:
        """A pass finds the true lengths, but needs them to set its bars: the first borrows the heights."""
        if self.lengths is None:
            leeway = tolerance.relative / 8
            trial = EarliestViolation(self.classes, np.abs(self.heights) * (1 + leeway), tolerance)
            self.lengths = _Pass(trial).run()
            referee, known = (
                EarliestViolation(self.classes, self.lengths, tolerance),
                len(trial.replay().lengths),
            )
            if not self.classes.method.uses_centers:  # whose findings rest on the borrowed heights too
                referee.uphold(trial.closer)
            were_true = np.allclose(self.lengths[:known], self.heights[:known], rtol=leeway, atol=0)
            if were_true and referee.closer == trial.closer:
                return referee.replay()
        referee = EarliestViolation(self.classes, self.lengths, tolerance)
        _Pass(referee).run()
        return referee.replay()


class _Pass:
    def __init__(self, referee: EarliestViolation) -> None:
        self.referee, self.classes = referee, referee.classes
        classes, levels = self.classes, [0] * self.classes.n
        for a, b in zip(classes.left.tolist(), classes.right.tolist(), strict=True):
            levels.append(max(levels[a], levels[b]) + 1)
        self.levels, self.parts = np.array(levels), np.column_stack([classes.left, classes.right])
        self.by_level = np.lexsort((classes.starts, self.levels))
        self.count_before = np.searchsorted(classes.stops[classes.by_stop], np.arange(classes.n + 1), "right")
        self.entries = np.empty(classes.n - 1)  # between the two parts of each row
        self.peaks = np.maximum.accumulate(np.append(referee.lengths, 0))
        if classes.method.uses_centers:
            gaps = referee.lengths**2 * (classes.lightness[classes.left] + classes.lightness[classes.right])
            self.variances = self._variances(gaps, classes.shares)

    def run(self) -> Floats:
        """Tell the referee of every suspect pair, and return the true length of every row."""
        classes, referee, bands, rows = self.classes, self.referee, self._bands(), {}
        for band, (found, outermost) in zip(bands, in_threads(self._scan_band, bands), strict=True):
            referee.uphold(found)
            rows |= outermost
            ending = classes.by_stop[self.count_before[band.start] : self.count_before[band.stop]]
            for whole in ending[classes.starts[ending] < band.start].tolist():
                a, b = classes.left[whole - classes.n], classes.right[whole - classes.n]
                before = classes.by_stop[: len(rows[a])]
                self.entries[whole - classes.n] = rows[b][-1]
                parts = np.array([[rows.pop(a), rows.pop(b)[: len(before)]]])
                rows[whole] = self._joined(parts, classes.shares[None, [a, b]], np.empty((1, len(before))))[0]
                if len(before):
                    referee.uphold(self._earliest(np.array([whole]), before, rows[whole][None]))
        if classes.method.uses_centers:
            self.variances = self._variances(self.entries, classes.shares**2)
        return self._lengths(self._measures(classes.left, classes.right, self.entries))

    def _bands(self) -> list[slice]:
        """Runs of places, each ended between two large classes, so that few classes straddle them."""
        classes, cuts = self.classes, [0]
        joined = np.zeros(classes.n, dtype=np.intp)
        joined[classes.starts[classes.right]] = classes.sizes[classes.n :]
        while cuts[-1] + tuning.BAND < classes.n:
            earliest = cuts[-1] + (tuning.BAND + 1) // 2
            cuts.append(earliest + int(joined[earliest : cuts[-1] + tuning.BAND + 1].argmax()))
        return [slice(*ends) for ends in pairwise([*cuts, classes.n])]

    def _scan_band(self, band: slice) -> tuple[Closer | None, Rows]:
        """Examine the classes within a band, and give the rows of the outermost, from which others grow."""
        classes, width = self.classes, band.stop - band.start
        others = self.by_level[classes.stops[self.by_level] <= band.stop]
        is_inner = classes.starts[others] >= band.start
        inner = others[is_inner]
        panel = np.empty((len(others), width))  # from every class so far to the objects of the band
        classes.bands.band(band, panel[: band.stop].T)
        slots = self._fold(others, panel)

        near = np.flatnonzero(is_inner | self._may_matter(inner, others, panel))
        table = np.empty((len(inner), len(near)))  # from the classes of the band to the near ones
        table[:width] = panel.take(near, axis=0).T
        inner_slots, rows = self._fold(inner, table), inner[width:] - classes.n
        columns = np.searchsorted(near, slots[classes.left[rows]])
        self.entries[rows] = table[inner_slots[classes.right[rows]], columns]
        return self._earliest(inner, others[near], table), self._outermost_rows(inner, others, panel, slots)

    def _outermost_rows(self, inner: Integers, others: Integers, panel: Floats, slots: Integers) -> Rows:
        classes, width = self.classes, panel.shape[1]
        outermost = np.setdiff1d(inner, self.parts[inner[width:] - classes.n], assume_unique=True)
        outermost = outermost[np.argsort(classes.starts[outermost])]
        starts = classes.starts[outermost]
        # The classes that grow from these come too late to meet most of the others.
        late = np.flatnonzero(classes.deaths[others] >= classes.deaths[outermost].min())
        folded = np.full((len(outermost), len(others)), np.inf)
        if classes.method.name == "complete":
            folded[:, late] = np.maximum.reduceat(panel[late], starts - starts[0], axis=1).T
        else:
            shares = np.eye(len(inner), width)
            folded[:, late] = shares[self._fold(inner, shares)[outermost]] @ panel[late].T
        return {
            whole: row[slots[classes.by_stop[: self.count_before[start]]]]
            for whole, start, row in zip(outermost.tolist(), starts, folded, strict=True)
        }

    def _may_matter(self, inner: Integers, others: Integers, panel: Floats) -> Any:
        """Which classes could be too close to one in the band.

        By the median condition, a class comes below the merges made so far only if one of its objects does.
        """
        classes, matters = self.classes, self.referee.bars.reach[others] > 0
        if classes.method.may_invert:
            return matters
        lightest = inner[classes.masses[inner].argmin()]
        least = panel[np.arange(len(panel)), panel.argmin(axis=1)]  # on short rows, faster than `min`
        last_rows = np.minimum(classes.deaths[others], classes.deaths[inner].max())
        return matters & (self._lengths(self._measures(lightest, others, least)) < self.peaks[last_rows])

    def _fold(self, members: Integers, table: Floats) -> Integers:
        """Fill the rows of the classes, listed by level, from those of the objects. Say where each is."""
        classes = self.classes
        slots = np.empty(2 * classes.n - 1, dtype=np.intp)
        slots[members] = np.arange(len(members))
        parts, levels = self.parts.take(members - classes.n, axis=0, mode="clip"), self.levels.take(members)
        sources, shares = slots.take(parts), classes.shares.take(parts)[:, None]
        level_stops = levels.searchsorted(np.arange(levels[-1] + 1), "right").tolist()
        block_starts = range(level_stops[0], len(members), max(1, tuning.BLOCK // 4 // table.shape[1]))
        for start, stop in pairwise(sorted({*level_stops, *block_starts})):
            self._joined(table.take(sources[start:stop], axis=0), shares[start:stop], table[start:stop])
        return slots

    def _joined(self, parts: Floats, shares: Floats, out: Floats) -> Floats:
        """The row of each A∪B, from the pair of rows and the pair of shares of A and B."""
        if self.classes.method.name == "complete":
            return np.maximum(parts[:, 0], parts[:, 1], out=out)
        return np.matmul(shares, parts, out=out[:, None])[:, 0]

    def _variances(self, squares: Floats, portions: Floats) -> Floats:
        """With shares α and β: αV(A) + βV(B) + αβ‖g(A) − g(B)‖², or α²V(A) + β²V(B) + αβ·mean d²."""
        classes = self.classes
        own = classes.shares[classes.left] * classes.shares[classes.right] * squares
        return classes.blend(own[None], portions)[0]

    def _measures(self, a: Any, b: Any, entries: Floats) -> Floats:
        """D(A,B), squared if the entries are. By Huygens' theorem, centers are nearer by their variances."""
        if not self.classes.method.uses_centers:
            return entries
        measures = entries - self.variances[b]
        measures -= self.variances[a]
        measures /= self.classes.lightness[a] + self.classes.lightness[b]
        return measures

    def _lengths(self, measures: Floats) -> Floats:
        return np.sqrt(np.maximum(measures, 0)) if self.classes.bands.squared else measures

    def _earliest(self, a: Integers, b: Integers, entries: Floats) -> Closer | None:
        """Put to the referee the pairs that live together, and lie within the reach of both."""
        classes, reach, suspects = self.classes, self.referee.bars.reach, []
        reach_a, reach_b = (np.maximum(reach[side], 0) ** (1 + classes.bands.squared) for side in (a, b))
        for block in slices(len(a), tuning.BLOCK // 4 // len(b)):
            measures = self._measures(a[block, None], b, entries[block])
            within = (measures < reach_a[block, None]) & (measures < reach_b)
            suspects.append(np.flatnonzero(within) + block.start * len(b))
        rows, columns = np.divmod(np.concatenate(suspects), len(b))
        rows, columns = np.compress(classes.live_together(a[rows], b[columns]), [rows, columns], axis=1)
        a, b = a[rows], b[columns]
        return self.referee.earliest(a, b, self._lengths(self._measures(a, b, entries[rows, columns])))
