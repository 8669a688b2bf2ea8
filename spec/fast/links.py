"""Single linkage: the shortest link between the two parts of each row.

A tree is right exactly when those links never get shorter, so no other pair needs a look.
"""

import numpy as np

from ..core.arrays import Floats, Integers
from ..core.metric import Norm
from ..core.replay import Closer, Replay
from ..core.tolerance import Tolerance
from . import tuning
from .bands import require_bands
from .clusters import Clusters
from .earliest_violation import EarliestViolation
from .threads import in_threads, slices


class LinkScan:
    def __init__(self, clusters: Clusters) -> None:
        self.clusters = clusters
        # For each row, the length of its shortest link, and the end of it that is in the smaller part.
        self.lengths, self.ends = _shortest_links(clusters)

    def link(self, row: int) -> tuple[int, int]:
        clusters, larger = self.clusters, self.clusters.left[row]
        members = clusters.order[clusters.starts[larger] : clusters.stops[larger]]
        return int(self.ends[row]), int(members[clusters.space.distance(self.ends[row], members).argmin()])

    def at_most(self, floors: Floats, relative: float) -> Floats:
        """About the most that each link may be, from the floor of one end: the other is close to it."""
        return self.lengths * (1 + relative) + 2 * floors[self.ends]

    def replay(self, tolerance: Tolerance) -> Replay:
        """Find the first row that the link of a later one undercuts."""
        referee = EarliestViolation(self.clusters, self.lengths, tolerance)
        most, bars = self.at_most(referee.floors, tolerance.relative), referee.bars.heights
        for row in np.flatnonzero(np.minimum.accumulate(most[::-1])[::-1] < bars).tolist():
            later = row + np.flatnonzero(most[row:] < bars[row])
            for shorter in later[np.argsort(most[later])].tolist():
                a, b = (self._cluster_at(row, x) for x in self.link(shorter))
                referee.uphold(Closer(row, min(a, b), max(a, b), float(self.lengths[shorter])))
                if referee.closer is not None:
                    return referee.replay()
        return referee.replay()

    def _cluster_at(self, row: int, x: int) -> int:
        clusters, place = self.clusters, self.clusters.starts[x]
        return int(
            ((clusters.starts <= place) & (place < clusters.stops) & (clusters.deaths >= row)).argmax()
        )


def _shortest_links(clusters: Clusters) -> tuple[Floats, Integers]:
    space = clusters.space
    if not space.has_points:
        return _along_table(clusters)
    if space.norm and space.n >= tuning.COMPILED_FROM and tuning.pruning_pays(*space.data.shape):
        return _among_boxes(clusters, space.norm)
    return _among_all_pairs(clusters)


def _along_table(clusters: Clusters) -> tuple[Floats, Integers]:
    """Read each entry where it is stored, after the diagonal: a link shows from its lower end."""
    n, space, stack = clusters.n, clusters.space, []
    lengths, ends = np.empty(n - 1), np.empty(n - 1, dtype=np.intp)
    starts, stops, rights = clusters.starts.tolist(), clusters.stops.tolist(), clusters.right.tolist()
    for whole in clusters.by_stop.tolist():
        if whole < n:
            stack.append(np.concatenate([np.full(whole + 1, np.inf), space.after_diagonal(whole)]))
            continue
        row, from_smaller, from_larger = whole - n, stack.pop(), stack[-1]
        middle = starts[rights[row]]
        larger, smaller = clusters.order[starts[whole] : middle], clusters.order[middle : stops[whole]]
        x, y = smaller[from_larger.take(smaller).argmin()], larger[from_smaller.take(larger).argmin()]
        lengths[row] = min(from_larger[x], from_smaller[y])
        if from_smaller[y] < from_larger[x] and len(smaller) > 1:
            x = smaller[space.distance(smaller, y).argmin()]
        ends[row] = x
        np.minimum(from_larger, from_smaller, out=from_larger)
    return lengths, ends


def _among_boxes(clusters: Clusters, norm: Norm) -> tuple[Floats, Integers]:
    from .link_search import cut_into_boxes, links_across

    points = np.ascontiguousarray(norm.place(clusters.space.data.take(clusters.order, axis=0)))
    tree, axes = cut_into_boxes(points), tuple(range(points.shape[1]))
    n, middles = clusters.n, clusters.starts[clusters.right]
    # Rows that are close in the dendrogram are close in space, so the search takes them from left to right.
    runs = np.empty((n - 1, 3), dtype=np.intp)
    runs[middles - 1] = np.column_stack([clusters.starts[n:], middles, clusters.stops[n:]])

    def search(block: slice) -> tuple[Floats, Integers]:
        return links_across(runs[block], points, tree, axes, float(norm.power))

    found = in_threads(search, slices(n - 1, tuning.BLOCK // 8))
    lengths, ends = (np.concatenate(parts)[middles - 1] for parts in zip(*found, strict=True))
    return lengths**2 if norm.is_squared else lengths, clusters.order[ends]


def _among_all_pairs(clusters: Clusters) -> tuple[Floats, Integers]:
    space, spans, gaps = clusters.space, clusters.spans, _sweep(clusters)
    lengths, ends = np.full(space.n - 1, np.inf), np.empty(space.n - 1, dtype=np.intp)
    np.minimum.at(lengths, spans.row, gaps)
    shortest = gaps == lengths[spans.row]
    ends[spans.row[shortest]] = clusters.order[spans.place[shortest]]
    return lengths, ends


def _sweep(clusters: Clusters) -> Floats:
    """The shortest link into each span, from one look at every pair."""
    require_bands(clusters.n, 1)
    spans, bands = clusters.spans, clusters.bands

    def shortest(places: slice) -> Floats:
        band = bands.band(places, np.empty((places.stop - places.start, places.stop)))
        own = slice(*np.searchsorted(spans.place, [places.start, places.stop]))
        offsets = (spans.place[own] - places.start) * places.stop
        cuts = np.column_stack([offsets + spans.start[own], offsets + spans.stop[own]])
        return np.minimum.reduceat(band.ravel(), cuts.ravel())[::2]  # the others lie between two spans

    entries = np.concatenate(list(in_threads(shortest, slices(clusters.n, tuning.BAND))))
    return np.sqrt(entries) if bands.squared else entries
