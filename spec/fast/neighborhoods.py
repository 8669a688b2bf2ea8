"""DBSCAN's questions about neighbors, answered with no n×n table.

Where neighbors are few, a k-d tree lists them. Elsewhere the points are cut into boxes, and two boxes are
compared only while that can change an answer.
"""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from ..core.arrays import Booleans, Floats, Integers
from . import tuning
from .boxes import EMPTY, MIXED, Boxes, kd_tree
from .reach import Reach
from .threads import slices
from .tiles import Tiles

OfPoints = Callable[[Integers], Integers]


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
    """In bounded memory, however many neighbors there are. `known` has some of them, and settles much."""

    def __init__(self, reach: Reach, labels: Integers, tiles: Tiles, boxes: Boxes, known: Listed) -> None:
        self.reach, self.tiles, self.boxes, self.known = reach, tiles, boxes, known
        self.labels, self.everyone = labels, np.arange(len(labels))

    def have_at_least(self, count: int) -> Booleans:
        counts = np.where(self.known.have_at_least(count), count, 0)
        tiles = self._tiles(counts < count, counts >= 0, lambda rows: rows[counts[rows] < count])
        for rows, _, near in tiles:
            counts[rows] += near.sum(axis=1)
        return counts >= count

    def with_companion(self, these: Booleans, those: Booleans) -> Booleans:
        found = self.known.with_companion(these, those)
        for rows, columns, near in self._tiles(these & ~found, those, lambda rows: rows[~found[rows]]):
            found[rows] = (near & (self.labels[rows, None] == self.labels[columns])).any(axis=1)
        return found

    def with_stranger(self, these: Booleans, those: Booleans) -> Booleans:
        found = self.known.with_stranger(these, those)
        tiles = self._tiles(these & ~found, those, lambda rows: rows[~found[rows]], self.labels.take)
        for rows, columns, near in tiles:
            found[rows] = (near & (self.labels[rows, None] != self.labels[columns])).any(axis=1)
        return found

    def chains(self, cores: Booleans) -> Integers:
        parents = self.known.chains(cores)
        for rows, columns, near in self._tiles(cores, cores, np.asarray, partial(_roots, parents)):
            near &= self.labels[rows, None] == self.labels[columns]
            while (near := near & (_roots(parents, rows)[:, None] != _roots(parents, columns))).any():
                down, across = near.any(axis=0), near.any(axis=1)  # one link for each row and each column
                _join(parents, rows[near.argmax(axis=0)[down]], columns[down])
                _join(parents, rows[across], columns[near.argmax(axis=1)[across]])
        return _roots(parents, self.everyone)

    def _tiles(
        self, these: Booleans, those: Booleans, unsettled: OfPoints, group_of: OfPoints | None = None
    ) -> Iterator[tuple[Integers, Integers, Booleans]]:
        """Some of `these`, some of `those`, and which are neighbors. Two points of one group need no look."""
        boxes = self.boxes
        speakers = boxes.speakers(those, group_of(self.everyone) if group_of else self.everyone)
        for box in np.flatnonzero(np.logical_or.reduceat(these[boxes.order], boxes.starts)).tolist():
            rows = boxes.members[box][these[boxes.members[box]]]
            near = boxes.near(box)
            near = near[speakers[near] != EMPTY]
            if group_of:
                spoken = speakers[near]
                near = near[(spoken == MIXED) | _is_outside(rows, spoken.clip(min=0), group_of)]
            start, count = 0, 1  # the nearest boxes often settle all
            while start < len(near) and len(rows := unsettled(rows)):
                columns = np.concatenate([boxes.members[other] for other in near[start : start + count]])
                columns = columns[those[columns]]
                columns = columns[_is_outside(rows, columns, group_of)] if group_of else columns
                if len(columns):
                    distances = self.tiles.between(rows, columns)
                    yield rows, columns, self.reach.holds(distances, rows[:, None], columns)
                start, count = start + count, min(4 * count, 1 + tuning.BLOCK // tuning.BAND**2)


def _is_outside(rows: Integers, others: Integers, group_of: OfPoints) -> Booleans:
    """Which of the others are not in one group with all the rows."""
    groups = group_of(rows)
    return (group_of(others) != groups[0]) | (groups != groups[0]).any()


Scanned = Listed | Boxed


def scan_neighborhoods(narrow: Reach, wide: Reach, labels: Integers) -> tuple[Scanned, Scanned]:
    tiles = Tiles(wide.space)
    if (pairs := _few_pairs(wide, tiles.placed)) is not None:
        return _listed(narrow, wide, labels, *pairs)
    boxes = Boxes(tiles, wide.farthest)
    # In a crowd, points that follow each other in the boxes are neighbors.
    steps = range(1, 1 + tuning.NEIGHBORS)
    x, y = np.hstack([(boxes.order[:-step], boxes.order[step:]) for step in steps], dtype=np.int32)
    known, _ = _listed(narrow, narrow, labels, x, y)
    return Boxed(narrow, labels, tiles, boxes, known), Boxed(wide, labels, tiles, boxes, known)


def _listed(narrow: Reach, wide: Reach, labels: Integers, x: Integers, y: Integers) -> tuple[Listed, Listed]:
    """The neighbors among some pairs. Unless one lies at the radius, both reaches have the same."""
    space, distances = wide.space, np.empty(len(x))
    columns = space.data.shape[1] if space.has_points else 1
    for block in slices(len(x), tuning.BLOCK // 8 // columns):
        distances[block] = space.distance(x[block], y[block])
    sure, possible = narrow.holds(distances, x, y), wide.holds(distances, x, y)
    listed = Listed(narrow, labels, x[sure], y[sure])
    if np.array_equal(sure, possible):
        return listed, listed
    return listed, Listed(wide, labels, x[possible], y[possible])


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
