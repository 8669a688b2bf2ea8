"""One stage of an agglomeration: the current classes, and their table of dissimilarities."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import numpy as np

from .core.arrays import Booleans, Floats, Integers
from .core.space import Space
from .core.tolerance import Tolerance
from .methods import Method, Triangle
from .tree import Tree


class Stage:
    """Each class has a slot. A merged class takes its first part's slot, and the other goes infinite."""

    def __init__(self, space: Space, method: Method, tolerance: Tolerance) -> None:
        self.method, self.tolerance = method, tolerance
        self.masses = space.weights * space.n
        self.sizes = np.ones(space.n)
        self.floors = space.floors(tolerance)
        self.table = space.table * method.stretch(self.masses[:, None], self.masses)
        np.fill_diagonal(self.table, np.inf)

    def merge(self, a: int, b: int) -> None:
        table, masses = self.table, self.masses
        table[a] = table[:, a] = self.method.update(
            Triangle(table[a], table[b], table[a, b], masses[a], masses[b], masses)
        )
        table[b] = table[:, b] = table[a, a] = np.inf
        masses[a] += masses[b]
        self.sizes[a] += self.sizes[b]
        self.floors[a] = max(self.floors[a], self.floors[b])

    def margin(self, a: Any, b: Any) -> Any:
        floor = self.method.class_floor
        floors = floor(self.floors[a], self.sizes[a]) + floor(self.floors[b], self.sizes[b])
        return self.method.margin(self.tolerance, self.table[a, b], floors, self.masses[a], self.masses[b])

    def closest(self) -> tuple[Integers, Integers, Floats]:
        """The pairs of slots than which no pair is surely closer, and the most that each may measure."""
        nearest = self.table.min(axis=1)
        reach = self._reach(nearest.min(), self.floors.max())
        slots = (nearest <= reach).nonzero()[0]
        if len(slots) > 2:  # the floor of a far outlier may have let them in
            reach = self._reach(nearest.min(), self.floors[slots].max())
        rows, b = np.divmod((self.table[slots] <= reach).ravel().nonzero()[0], len(self.table))
        a = slots[rows]
        lengths, margins = self.table[a, b], self.margin(a, b)
        may_merge = lengths - margins <= (lengths + margins).min()
        return a[may_merge], b[may_merge], (lengths + margins)[may_merge]

    def _reach(self, least: float, floor: float) -> float:
        """Two margins may bridge a gap, so an entry three of the widest above the least needs no look."""
        floors, heaviest = 2 * self.method.class_floor(floor, len(self.table)), len(self.table)
        return least + 3 * self.method.margin(self.tolerance, least, floors, heaviest, heaviest)

    def closest_pairs(self) -> Booleans:
        """The table of the pairs that may merge next."""
        pairs = np.zeros(self.table.shape, dtype=bool)
        pairs[self.closest()[:2]] = True
        return pairs

    @contextmanager
    def trying(self, a: int, b: int) -> Iterator[None]:
        """Make a merge, and take it back afterwards."""
        rows, columns = self.table[[a, b]], self.table[:, [a, b]]
        part = self.masses[a], self.sizes[a], self.floors[a]
        self.merge(a, b)
        yield
        self.table[[a, b]], self.table[:, [a, b]] = rows, columns
        self.masses[a], self.sizes[a], self.floors[a] = part


class Closer(NamedTuple):
    """Classes `a` and `b` are both alive at `row`, and closer than the pair that it merges."""

    row: int
    a: int
    b: int
    length: float


class Replay(NamedTuple):
    """The true dissimilarity of each row's pair, up to the first row that takes a wrong one."""

    lengths: Floats
    margins: Floats
    closer: Closer | None


def replay(tree: Tree, space: Space, method: Method, tolerance: Tolerance) -> Replay:
    """Make the tree's merges on the table, and look at every other pair before each."""
    stage = Stage(space, method, tolerance)
    slot_of, class_in = list(range(space.n)), list(range(space.n))
    lengths, margins, closer = [], [], None
    for row, (left, right) in enumerate(tree.children.tolist()):
        a, b = slot_of[left], slot_of[right]
        lengths.append(stage.table[a, b])
        margins.append(stage.margin(a, b))
        at_least = lengths[-1] - margins[-1]
        if stage.table.min() < at_least:  # margins only add to the table, so most rows skip them
            these, those, most = stage.closest()
            if most.min() < at_least:
                c, d = these[most.argmin()], those[most.argmin()]
                closer = Closer(row, class_in[c], class_in[d], stage.table[c, d])
                break
        stage.merge(a, b)
        slot_of.append(a)
        class_in[a] = space.n + row
    return Replay(np.array(lengths), np.array(margins), closer)
