"""Of the pairs that a scan suspects, keep the one that refutes the earliest row."""

from typing import Any

import numpy as np

from ..core.arrays import Floats, Integers
from ..core.replay import Closer, Replay
from ..core.tolerance import Tolerance
from .clusters import Clusters


class Bars:
    """For each row, the dissimilarity below which a pair of living clusters refutes it."""

    def __init__(self, heights: Floats, clusters: Clusters) -> None:
        self.heights = heights
        # peaks[level, row] is the highest of the 2**level bars from that row on.
        self.peaks = np.full((len(heights).bit_length() + 1, len(heights) + 1), -np.inf)
        self.peaks[0, :-1] = heights
        for level, (narrow, wide) in enumerate(zip(self.peaks, self.peaks[1:], strict=False)):
            wide[:] = narrow
            np.maximum(narrow[: -(1 << level)], narrow[1 << level :], out=wide[: -(1 << level)])
        levels = np.frexp(clusters.deaths - clusters.births + 1)[1] - 1
        # The reach of a cluster is the highest bar of its life: nothing farther from it can matter.
        self.reach = np.maximum(
            self.peaks[levels, clusters.births], self.peaks[levels, clusters.deaths + 1 - (1 << levels)]
        )

    def first_above(self, values: Floats, rows: Integers) -> Integers:
        """For each value, the first row from its own on whose bar is higher; else one past the last."""
        for level in reversed(range(len(self.peaks))):
            rows = np.minimum(rows + ((self.peaks[level, rows] <= values) << level), len(self.heights))
        return rows


class EarliestViolation:
    """Scans may call `earliest` from any thread, and then `uphold` its findings in a fixed order."""

    def __init__(self, clusters: Clusters, lengths: Floats, tolerance: Tolerance) -> None:
        self.clusters, self.lengths, self.tolerance = clusters, lengths, tolerance
        floors = clusters.largest(clusters.space.floors(tolerance))
        self.floors = clusters.method.cluster_floor(tolerance, floors, clusters.sizes)
        self.margins = self.margin(clusters.left, clusters.right, lengths)
        self.bars = Bars(lengths - self.margins, clusters)
        self.closer: Closer | None = None

    def margin(self, a: Any, b: Any, length: Any) -> Any:
        method, masses = self.clusters.method, self.clusters.masses
        return method.margin(self.tolerance, length, self.floors[a] + self.floors[b], masses[a], masses[b])

    def earliest(self, a: Integers, b: Integers, lengths: Floats) -> Closer | None:
        """Among these pairs, the closest of those that refute the earliest row."""
        bars, births, deaths = self.bars, self.clusters.births, self.clusters.deaths
        most = lengths + self.margin(a, b, lengths)
        near = np.flatnonzero(most < np.minimum(bars.reach[a], bars.reach[b]))
        if not len(near):
            return None
        a, b, lengths, most = a[near], b[near], lengths[near], most[near]
        rows = bars.first_above(most, np.maximum(births[a], births[b]))
        is_own_row = (rows == deaths[a]) & (rows == deaths[b])  # which only a borrowed length can undercut
        refuting = (rows <= np.minimum(deaths[a], deaths[b])) & ~is_own_row
        if not refuting.any():
            return None
        a, b = np.minimum(a, b), np.maximum(a, b)
        best = np.where(refuting & (rows == rows[refuting].min()), most, np.inf).argmin()
        return Closer(int(rows[best]), int(a[best]), int(b[best]), lengths[best])

    def uphold(self, found: Closer | None) -> None:
        """Keep a finding unless a better one came first. From now on, only a still better one is sought."""
        if found is None or not (found := self.earliest(*(np.array([value]) for value in found[1:]))):
            return
        heights = self.bars.heights.copy()
        heights[found.row :] = -np.inf
        heights[found.row] = found.length - self.margin(*found[1:])
        self.closer, self.bars = found, Bars(heights, self.clusters)

    def replay(self) -> Replay:
        known = slice(None if self.closer is None else self.closer.row + 1)
        return Replay(self.lengths[known], self.margins[known], self.closer)
