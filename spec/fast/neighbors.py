"""The shortest link of each row, from k-d trees: in few columns, most pairs need no look."""

from typing import Any

import numpy as np

from ..core.arrays import Floats, Integers, norms
from . import tuning
from .bands import from_differences
from .layout import Spans
from .threads import cores, in_threads, slices


def shortest_in_spans(points: Floats, spans: Spans, power: float) -> Floats:
    """For each span, the length of a link into it. For each row, the least of those is its shortest link."""
    # A run of equal points counts as one: no k-d tree can split it.
    is_new = np.append(True, (points[1:] != points[:-1]).any(axis=1))
    run = np.cumsum(is_new) - 1
    merged = Spans(run[spans.place], spans.row, run[spans.start], run[spans.stop - 1] + 1)
    search = _Search(points[is_new], merged, power)
    unsettled = search.among_neighbors()
    repeats = ~is_new[spans.place] & (spans.place > spans.stop)  # the span of the leaf before
    search.in_range(0, len(search.points), unsettled[~repeats[unsettled]])
    return search.gaps


class _Search:
    def __init__(self, points: Floats, spans: Spans, power: float) -> None:
        self.points, self.spans, self.power = points, spans, power
        self.gaps = np.full(len(spans.row), np.inf)
        self.shortest = np.full(spans.row.max() + 1, np.inf)

    def among_neighbors(self) -> Integers:
        """Try the nearest few points of each. Return the spans that might hold a shorter link still."""
        spans, tree = self.spans, kd_tree(self.points)
        ranks = np.arange(1, tuning.NEIGHBORS + 1)

        def examine(block: slice) -> tuple[Floats, Floats]:
            places, lowest = spans.place[block], spans.place[block.start]
            gaps, neighbors = tree.query(self.points[lowest : places[-1] + 1], ranks, p=self.power)
            own = neighbors.take(places - lowest, axis=0)
            inside = (spans.start[block, None] <= own) & (own < spans.stop[block, None])
            nearest = inside.argmax(axis=1)
            is_found = inside[np.arange(len(own)), nearest]
            return np.where(is_found, gaps[places - lowest, nearest], np.inf), gaps[places - lowest, -1]

        results = in_threads(examine, slices(len(spans.row), tuning.BLOCK // tuning.NEIGHBORS))
        gaps, horizons = map(np.concatenate, zip(*results, strict=True))
        self._record(np.arange(len(gaps)), gaps)
        return np.flatnonzero(horizons < self.shortest[spans.row])

    def in_range(self, start: int, stop: int, asking: Integers) -> None:
        """Search the points `start:stop` for the spans that cover them, and each half for the others."""
        spans, points = self.spans, self.points[start:stop]
        asking = asking[(spans.start[asking] < stop) & (start < spans.stop[asking])]
        if not len(asking):
            return
        sources, (low, high) = self.points[spans.place[asking]], _corners(points)
        to_the_box = norms(sources - np.clip(sources, low, high), self.power)
        within = to_the_box < self.shortest[spans.row[asking]]
        asking, sources = asking[within], sources[within]
        if len(asking) * len(points) <= tuning.BLOCK:
            places = np.arange(start, stop)
            inside = (spans.start[asking, None] <= places) & (places < spans.stop[asking, None])
            gaps = from_differences(sources, points, self.power)
            self._record(asking, gaps.min(axis=1, where=inside, initial=np.inf))
            return
        covers = (spans.start[asking] <= start) & (stop <= spans.stop[asking])
        if covers.any():
            self._record(asking[covers], self._nearest(asking[covers], sources[covers], points))
        if not covers.all():
            self.in_range(start, (start + stop) // 2, asking[~covers])
            self.in_range((start + stop) // 2, stop, asking[~covers])

    def _nearest(self, asking: Integers, sources: Floats, points: Floats) -> Floats:
        if len(sources) <= 4 * tuning.NEIGHBORS:
            return from_differences(sources, points, self.power).min(axis=1)
        bound = self.shortest[self.spans.row[asking]].max()
        workers = cores() if len(sources) > tuning.BLOCK // 16 else 1
        return kd_tree(points).query(sources, p=self.power, distance_upper_bound=bound, workers=workers)[0]

    def _record(self, asking: Integers, gaps: Floats) -> None:
        self.gaps[asking] = np.minimum(self.gaps[asking], gaps)
        np.minimum.at(self.shortest, self.spans.row[asking], gaps)


def kd_tree(points: Floats) -> Any:
    from scipy.spatial import KDTree

    return KDTree(points, balanced_tree=False)


def _corners(points: Floats) -> tuple[Floats, Floats]:
    columns = np.ascontiguousarray(points.T)
    return columns.min(axis=1), columns.max(axis=1)
