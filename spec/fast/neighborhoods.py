"""DBSCAN's questions about neighbors, answered with no n×n table.

Where neighbors are few, a k-d tree lists them. Elsewhere the points are cut into boxes, and two boxes are
compared only while that can change an answer.
"""

from collections.abc import Callable, Iterator

import numpy as np

from ..core.arrays import Booleans, Floats, Integers
from . import tuning
from .neighbors import kd_tree
from .reach import Reach
from .threads import slices
from .tiles import Tiles


class Listed:
    """From every pair of neighbors, given once."""

    def __init__(self, reach: Reach, labels: Integers, x: Integers, y: Integers) -> None:
        self.reach, self.n = reach, len(labels)
        self.counts = np.bincount(x, minlength=self.n) + np.bincount(y, minlength=self.n)
        together = labels.take(x) == labels.take(y)
        self.inside, self.across = (x[together], y[together]), (x[~together], y[~together])

    def have_at_least(self, count: int) -> Booleans:
        return self.counts >= count

    def with_companion(self, these: Booleans, those: Booleans) -> Booleans:
        return self._with(these, those, *self.inside)

    def with_stranger(self, these: Booleans, those: Booleans) -> Booleans:
        return self._with(these, those, *self.across)

    def _with(self, these: Booleans, those: Booleans, x: Integers, y: Integers) -> Booleans:
        found = np.zeros(self.n, dtype=bool)
        for one, other in (x, y), (y, x):
            asked = np.flatnonzero(these.take(one))
            found[one[asked[those[other[asked]]]]] = True
        return found

    def chains(self, cores: Booleans) -> Integers:
        x, y = self.inside
        links, parents = cores.take(x) & cores.take(y), np.arange(self.n)
        _join(parents, x[links], y[links])
        return _roots(parents, np.arange(self.n))


class Boxed:
    """In bounded memory, however many neighbors there are."""

    def __init__(self, reach: Reach, labels: Integers, tiles: Tiles, boxes: list[Integers]) -> None:
        self.reach, self.labels, self.tiles, self.boxes, self.n = reach, labels, tiles, boxes, len(labels)
        self.lows = np.array([tiles.placed[box].min(axis=0) for box in boxes])
        self.highs = np.array([tiles.placed[box].max(axis=0) for box in boxes])

    def have_at_least(self, count: int) -> Booleans:
        counts = np.zeros(self.n, dtype=np.intp)
        for rows, _, near in self._tiles(counts < count, counts == 0, lambda x, y: (x[counts[x] < count], y)):
            counts[rows] += near.sum(axis=1)
        return counts >= count

    def with_companion(self, these: Booleans, those: Booleans) -> Booleans:
        return self._with(these, those, np.equal)

    def with_stranger(self, these: Booleans, those: Booleans) -> Booleans:
        return self._with(these, those, np.not_equal)

    def _with(self, these: Booleans, those: Booleans, relation: np.ufunc) -> Booleans:
        found, labels = np.zeros(self.n, dtype=bool), self.labels

        def still_open(x: Integers, y: Integers) -> tuple[Integers, Integers]:
            return x[~found[x]], y[relation(labels[y], labels[x[0]])] if _is_uniform(labels[x]) else y

        for rows, columns, near in self._tiles(these, those, still_open):
            found[rows] = (near & relation(labels[rows, None], labels[columns])).any(axis=1)
        return found

    def chains(self, cores: Booleans) -> Integers:
        parents = np.arange(self.n)

        def still_open(x: Integers, y: Integers) -> tuple[Integers, Integers]:
            own = _roots(parents, x)
            return x, y[_roots(parents, y) != own[0]] if _is_uniform(own) else y

        for rows, columns, near in self._tiles(cores, cores, still_open):
            near &= self.labels[rows, None] == self.labels[columns]
            while (near := near & (_roots(parents, rows)[:, None] != _roots(parents, columns))).any():
                down, across = near.any(axis=0), near.any(axis=1)  # one link for each row and each column
                _join(parents, rows[near.argmax(axis=0)[down]], columns[down])
                _join(parents, rows[across], columns[near.argmax(axis=1)[across]])
        return _roots(parents, np.arange(self.n))

    def _tiles(
        self, these: Booleans, those: Booleans, still_open: Callable[..., tuple[Integers, Integers]]
    ) -> Iterator[tuple[Integers, Integers, Booleans]]:
        """Rows, columns and which are neighbors. Before each tile, `still_open` drops what is settled."""
        for index, box in enumerate(self.boxes):
            if not len(rows := box[these[box]]):
                continue
            columns = np.concatenate([self.boxes[other] for other in self._boxes_near(index)])
            rows, columns = still_open(rows, columns[those[columns]])
            width = tuning.BAND  # the box itself comes first, and often settles all
            while len(rows) and len(columns):
                taken, width = columns[:width], tuning.BLOCK // tuning.BAND
                yield rows, taken, self.reach.holds(self.tiles.between(rows, taken), rows[:, None], taken)
                rows, columns = still_open(rows, columns[len(taken) :])

    def _boxes_near(self, index: int) -> Integers:
        """The box itself, then those within reach, the nearest first."""
        gaps = np.zeros(len(self.boxes))
        if norm := self.reach.space.norm:
            sides = np.maximum(self.lows - self.highs[index], self.lows[index] - self.highs).clip(min=0)
            gaps = np.linalg.norm(sides, norm.power, axis=1) ** (2 if norm.is_squared else 1)
        gaps[index] = -np.inf
        near = np.flatnonzero(gaps <= self.reach.farthest)
        return near[np.argsort(gaps[near])]


Scanned = Listed | Boxed


def scan_neighborhoods(narrow: Reach, wide: Reach, labels: Integers) -> tuple[Scanned, Scanned]:
    tiles = Tiles(wide.space)
    if (pairs := _few_pairs(wide, tiles.placed)) is None:
        boxes = _boxes(tiles.placed, np.arange(len(labels)))
        return Boxed(narrow, labels, tiles, boxes), Boxed(wide, labels, tiles, boxes)
    x, y = pairs
    blocks = slices(len(x), tuning.BLOCK // 8 // tiles.placed.shape[1])
    distances = np.concatenate([[], *(_distances(wide, x[block], y[block]) for block in blocks)])
    if distances.max(initial=-np.inf) <= narrow.radius + 2 * narrow.slacks.min():
        return (Listed(narrow, labels, x, y),) * 2
    sure, possible = narrow.holds(distances, x, y), wide.holds(distances, x, y)
    return Listed(narrow, labels, x[sure], y[sure]), Listed(wide, labels, x[possible], y[possible])


def _distances(reach: Reach, x: Integers, y: Integers) -> Floats:
    points = reach.space.data
    return reach.space.metric.between(points.take(x, axis=0), points.take(y, axis=0))


def _few_pairs(reach: Reach, placed: Floats) -> tuple[Integers, Integers] | None:
    """Every pair that may be within reach, unless they are too many to list."""
    if (norm := reach.space.norm) is None or not tuning.pruning_pays(*placed.shape):
        return None
    tree, bound = kd_tree(placed), reach.farthest ** (0.5 if norm.is_squared else 1)
    # A crowd too small for this sample to meet has too few pairs to matter.
    sample = placed[np.random.default_rng(0).integers(len(placed), size=1 + len(placed) // 128)]
    for part in slices(len(sample), 64):
        counts = tree.query_ball_point(sample[part], bound, p=norm.power, return_length=True)
        if counts.mean() > 8 * tuning.NEIGHBORS:
            return None
    x, y = np.ascontiguousarray(tree.query_pairs(bound, p=norm.power, output_type="ndarray").T)
    return x, y


def _boxes(placed: Floats, members: Integers) -> list[Integers]:
    """Halve the points across their longest side, again and again."""
    if len(members) <= tuning.BAND:
        return [members]
    half = len(members) // 2
    if placed.shape[1]:
        columns = np.ascontiguousarray(placed[members].T)
        members = members[np.argpartition(columns[np.ptp(columns, axis=1).argmax()], half)]
    return _boxes(placed, members[:half]) + _boxes(placed, members[half:])


def _is_uniform(values: Integers) -> bool:
    return bool((values == values[0]).all())


def _roots(parents: Integers, members: Integers) -> Integers:
    """Each pass points the members at their grandparents, which keeps the next search short."""
    found = parents.take(members)
    while not np.array_equal(above := parents.take(found), found):
        parents[members] = found = above
    return found


def _join(parents: Integers, x: Integers, y: Integers) -> None:
    """Put each x in one group with its y. The larger root hangs from the smaller, so no cycle forms."""
    x, y = _roots(parents, x), _roots(parents, y)
    while len(apart := np.flatnonzero(x != y)):
        x, y = x.take(apart), y.take(apart)
        np.minimum.at(parents, np.maximum(x, y), np.minimum(x, y))
        if len(x) > len(parents):  # then it is cheaper to settle every point than every link
            _roots(parents, np.arange(len(parents)))
        x, y = _roots(parents, x), _roots(parents, y)
