"""Complete, average and weighted linkage, and the methods of centers on a table.

Between two classes, each needs the largest or a mean entry of the table. Those of a class follow from
those of its parts, so a band of the table folds up the tree: first its columns, then its rows.
Each class meets the classes that lie wholly to its left.
"""

from itertools import pairwise
from typing import Any

import numpy as np

from ..arrays import Floats, Integers
from ..stage import Closer
from ..threads import in_threads, slices
from . import tuning
from .classes import Classes
from .referee import Referee
from .sweep import halved_entries, largest_entries, mean_entries


class FoldScan:
    def __init__(self, classes: Classes) -> None:
        self.classes, method, n = classes, classes.method, classes.n
        self.takes_largest = method.name == "complete"
        if self.takes_largest:
            entries = largest_entries(classes)
        else:
            entries = halved_entries(classes) if method.uses_history else mean_entries(classes)
        if method.uses_centers:
            mixed = classes.shares[classes.left] * classes.shares[classes.right] * entries
            self.variances = classes.blend(mixed[None], classes.shares**2)[0]
        self.lengths = self._lengths(self._measures(classes.left, classes.right, entries))

        levels = [0] * n
        for a, b in zip(classes.left.tolist(), classes.right.tolist(), strict=True):
            levels.append(max(levels[a], levels[b]) + 1)
        self.levels = np.array(levels)
        self.by_level = np.lexsort((classes.starts, self.levels))
        self.by_stop = np.lexsort((classes.sizes, classes.stops))
        self.count_before = np.searchsorted(classes.stops[self.by_stop], np.arange(n + 1), side="right")

    def search(self, referee: Referee) -> None:
        classes, rows = self.classes, {}
        bands = slices(classes.n, tuning.BAND)
        results = in_threads(lambda band: self._scan_band(referee, band), bands)
        for band, (found, outermost) in zip(bands, results, strict=True):
            referee.uphold(found)
            rows |= outermost
            ending = self.by_stop[self.count_before[band.start] : self.count_before[band.stop]]
            for straddler in ending[classes.starts[ending] < band.start].tolist():
                a, b = classes.left[straddler - classes.n], classes.right[straddler - classes.n]
                before = self.by_stop[: len(rows[a])]
                rows[straddler] = self._joined(rows.pop(a), rows.pop(b)[: len(before)], a, b)
                if len(before):
                    referee.uphold(
                        self._earliest(referee, np.array([straddler]), before, rows[straddler][None])
                    )

    def _scan_band(self, referee: Referee, band: slice) -> tuple[Closer | None, dict[int, Floats]]:
        """Examine the classes within a band, and give the rows of the outermost, from which others grow."""
        classes, width = self.classes, band.stop - band.start
        others = self.by_level[classes.stops[self.by_level] <= band.stop]
        inner = others[classes.starts[others] >= band.start]
        panel = np.empty((len(others), width))
        classes.bands.band(band, panel[: band.stop].T)
        slots = self._fold(others, panel)

        near = self._may_matter(referee, inner, others, panel)
        table = np.empty((len(inner), len(near)))
        table[:width] = panel[near].T
        self._fold(inner, table)
        found = self._earliest(referee, inner, others[near], table)

        outermost = np.flatnonzero(~np.isin(classes.parents[inner], inner))
        outermost = outermost[np.argsort(classes.starts[inner[outermost]])]
        starts = classes.starts[inner[outermost]]
        if self.takes_largest:
            rows = np.maximum.reduceat(panel, starts - band.start, axis=1).T
        else:
            shares = np.eye(len(inner), width)
            self._fold(inner, shares)
            rows = (panel @ shares[outermost].T).T
        return found, {
            whole: row[slots[self.by_stop[: self.count_before[start]]]]
            for whole, start, row in zip(inner[outermost].tolist(), starts, rows, strict=True)
        }

    def _may_matter(self, referee: Referee, inner: Integers, others: Integers, panel: Floats) -> Integers:
        """The other classes that could be too close to one in the band.

        By the median condition, a class comes below the merges made so far only if one of its objects does.
        """
        classes, matters = self.classes, referee.bars.reach[others] > 0
        if not classes.method.may_invert:
            objects = inner[: panel.shape[1]]
            lightest = objects[classes.masses[objects].argmin()]
            nearest = self._lengths(self._measures(lightest, others, panel.min(axis=1)))
            last_rows = np.minimum(classes.deaths[others], min(classes.deaths[inner].max(), classes.n - 2))
            matters &= nearest < np.maximum.accumulate(self.lengths)[last_rows]
        return np.flatnonzero(matters)

    def _fold(self, members: Integers, table: Floats) -> Integers:
        """Fill the rows of the classes, listed by level, from those of the objects. Say where each is."""
        classes = self.classes
        slots = np.empty(2 * classes.n - 1, dtype=np.intp)
        slots[members] = np.arange(len(members))
        bounds = (np.flatnonzero(np.diff(self.levels[members], append=-1)) + 1).tolist()
        step = max(1, tuning.BLOCK // 4 // max(1, table.shape[1]))
        rows = np.maximum(members - classes.n, 0)
        a, b = classes.left[rows], classes.right[rows]
        for start, stop in pairwise(sorted({*bounds, *range(bounds[0], len(members), step)})):
            left, right = a[start:stop], b[start:stop]
            parts = table.take(slots[left], axis=0), table.take(slots[right], axis=0)
            self._joined(*parts, left[:, None], right[:, None], out=table[start:stop])
        return slots

    def _joined(self, row_a: Floats, row_b: Floats, a: Any, b: Any, out: Floats | None = None) -> Floats:
        """The row of A∪B. Those of A and B are overwritten."""
        if self.takes_largest:
            return np.maximum(row_a, row_b, out=out)
        row_a *= self.classes.shares[a]
        row_b *= self.classes.shares[b]
        return np.add(row_a, row_b, out=out)

    def _measures(self, a: Any, b: Any, entries: Floats) -> Floats:
        """D(A,B), squared if the entries are. Between centers, it comes from Huygens' theorem."""
        method, masses = self.classes.method, self.classes.masses
        if not method.uses_centers:
            return entries
        return (entries - self.variances[a] - self.variances[b]) * method.stretch(masses[a], masses[b]) ** 2

    def _lengths(self, measures: Floats) -> Floats:
        return np.sqrt(np.maximum(measures, 0)) if self.classes.bands.squared else measures

    def _earliest(self, referee: Referee, a: Integers, b: Integers, entries: Floats) -> Closer | None:
        measures = self._measures(a[:, None], b, entries)
        rows, columns = referee.suspects(a, b, measures, self.classes.bands.squared)
        return referee.earliest(a[rows], b[columns], self._lengths(measures[rows, columns]))
