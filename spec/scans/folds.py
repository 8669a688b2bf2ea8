"""Complete, average and weighted linkage, and the methods of centers on a table.

Between two classes, each needs the largest or a mean entry of the table. Those of a class follow from
those of its parts, so a band of the table folds up the tree: first along one side, then along the other.
Each class meets the classes that lie wholly to its left.
"""

from itertools import pairwise
from typing import Any

import numpy as np

from ..arrays import Floats, Integers
from ..stage import Closer, Replay
from ..threads import in_threads
from ..tolerance import Tolerance
from . import tuning
from .classes import Classes
from .referee import Referee


class FoldScan:
    def __init__(self, classes: Classes, heights: Floats) -> None:
        self.classes, self.heights, self.lengths = classes, heights, None

    def replay(self, tolerance: Tolerance) -> Replay:
        """A pass finds the true lengths, but needs them to set its bars: the first borrows the heights."""
        if self.lengths is None:
            leeway = tolerance.relative / 8
            trial = Referee(self.classes, np.abs(self.heights) * (1 + leeway), tolerance)
            self.lengths = _Pass(trial).run()
            if trial.closer is None and np.allclose(self.lengths, self.heights, rtol=leeway, atol=0):
                return Referee(self.classes, self.lengths, tolerance).replay()
        referee = Referee(self.classes, self.lengths, tolerance)
        _Pass(referee).run()
        return referee.replay()


class _Pass:
    def __init__(self, referee: Referee) -> None:
        self.referee, self.classes = referee, referee.classes
        classes, levels = self.classes, [0] * self.classes.n
        for a, b in zip(classes.left.tolist(), classes.right.tolist(), strict=True):
            levels.append(max(levels[a], levels[b]) + 1)
        self.levels = np.array(levels)
        self.by_level = np.lexsort((classes.starts, self.levels))
        self.by_stop = np.lexsort((classes.sizes, classes.stops))
        self.count_before = np.searchsorted(classes.stops[self.by_stop], np.arange(classes.n + 1), "right")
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
            ending = self.by_stop[self.count_before[band.start] : self.count_before[band.stop]]
            for whole in ending[classes.starts[ending] < band.start].tolist():
                a, b = classes.left[whole - classes.n], classes.right[whole - classes.n]
                before = self.by_stop[: len(rows[a])]
                self.entries[whole - classes.n] = rows[b][-1]
                rows[whole] = self._joined(rows.pop(a), rows.pop(b)[: len(before)], a, b)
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

    def _scan_band(self, band: slice) -> tuple[Closer | None, dict[int, Floats]]:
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
        table[:width] = panel[near].T
        inner_slots, rows = self._fold(inner, table), inner[width:] - classes.n
        columns = np.searchsorted(near, slots[classes.left[rows]])
        self.entries[rows] = table[inner_slots[classes.right[rows]], columns]

        outermost = inner[~np.isin(classes.parents[inner], inner)]
        outermost = outermost[np.argsort(classes.starts[outermost])]
        if classes.method.name == "complete":
            folded = np.maximum.reduceat(panel, classes.starts[outermost] - band.start, axis=1)
        else:
            shares = np.eye(len(inner), width)
            folded = panel @ shares[self._fold(inner, shares)[outermost]].T
        return self._earliest(inner, others[near], table), {
            whole: row[slots[self.by_stop[: self.count_before[classes.starts[whole]]]]]
            for whole, row in zip(outermost.tolist(), folded.T, strict=True)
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
        rows = np.maximum(members - classes.n, 0)
        a, b = classes.left[rows, None], classes.right[rows, None]
        level_stops = (np.flatnonzero(np.diff(self.levels[members], append=-1)) + 1).tolist()
        block_starts = range(level_stops[0], len(members), max(1, tuning.BLOCK // 4 // table.shape[1]))
        for start, stop in pairwise(sorted({*level_stops, *block_starts})):
            left, right = a[start:stop], b[start:stop]
            parts = table.take(slots[left[:, 0]], axis=0), table.take(slots[right[:, 0]], axis=0)
            self._joined(*parts, left, right, out=table[start:stop])
        return slots

    def _joined(self, row_a: Floats, row_b: Floats, a: Any, b: Any, out: Floats | None = None) -> Floats:
        """The row of A∪B. Those of A and B are overwritten."""
        if self.classes.method.name == "complete":
            return np.maximum(row_a, row_b, out=out)
        row_a *= self.classes.shares[a]
        row_b *= self.classes.shares[b]
        return np.add(row_a, row_b, out=out)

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
        measures, power = self._measures(a[:, None], b, entries), 2 if self.classes.bands.squared else 1
        reach = self.referee.bars.reach
        within = measures < np.maximum(reach[a, None], 0) ** power
        within &= measures < np.maximum(reach[b], 0) ** power
        rows, columns = np.divmod(np.flatnonzero(within), len(b))
        rows, columns = np.compress(self.classes.live_together(a[rows], b[columns]), [rows, columns], axis=1)
        return self.referee.earliest(a[rows], b[columns], self._lengths(measures[rows, columns]))
