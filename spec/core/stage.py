"""One stage of an agglomeration: the current clusters, and their table of dissimilarities."""

import functools
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from .arrays import Booleans, Floats, Integers
from .method import Method, Triangle
from .space import Space
from .tolerance import Tolerance


class Stage:
    """Each cluster has a slot. A merged cluster takes its first part's slot, and the other goes infinite."""

    def __init__(self, space: Space, method: Method, tolerance: Tolerance) -> None:
        self.method, self.tolerance = method, tolerance
        self.masses = space.weights * space.n
        self.sizes = np.ones(space.n)
        self.floors = space.floors(tolerance).copy()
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
        floor = functools.partial(self.method.cluster_floor, self.tolerance)
        floors = floor(self.floors[a], self.sizes[a]) + floor(self.floors[b], self.sizes[b])
        return self.method.margin(self.tolerance, self.table[a, b], floors, self.masses[a], self.masses[b])

    def closest(self) -> tuple[Integers, Integers, Floats]:
        """The closest pairs of slots, and the most that each may measure. Ties within rounding count."""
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
        heaviest = len(self.table)
        floors = 2 * self.method.cluster_floor(self.tolerance, floor, heaviest)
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
