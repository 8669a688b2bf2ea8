"""Classes of points, whose table waits for the first round of merges, and so is a third smaller."""

import numpy as np

from ...spec.core.arrays import Floats, Integers
from ...spec.fast.memory import require_tables
from ...spec.fast.threads import in_threads, slices
from .products import Products
from .table_classes import TableClasses
from .updates import Update
from .ward_classes import WardClasses

ROWS = 32  # of a table, filled at once


class PointClasses:
    """For the Euclidean distance, and a rule of update that does not look at D(A,B) or the mass of C."""

    def __init__(self, points: Floats, masses: Floats, update: Update, squared: bool) -> None:
        require_tables(len(points))
        self.points, self.masses, self.update, self.squared = points, masses.copy(), update, squared
        self.singletons = WardClasses(points, np.ones(len(points)))  # between which 2nΔ is d²
        self.tabled: TableClasses | None = None

    def nearest(self, asking: Integers, barred: Integers) -> Integers:
        return (self.tabled or self.singletons).nearest(asking, barred)

    def between(self, a: Integers, b: Integers) -> Floats:
        return self.tabled.between(a, b) if self.tabled else self._measures(self.singletons.between(a, b))

    def merge(self, a: Integers, b: Integers) -> None:
        if self.tabled:
            self.tabled.merge(a, b)
            return
        owners = np.concatenate([a, np.setdiff1d(np.arange(len(self.points)), [a, b])])
        table = self._table(owners, b)
        self.masses[a] += self.masses[b]
        self.tabled = TableClasses(table, self.masses, self.update, owners)

    def _table(self, owners: Integers, absorbed: Integers) -> Floats:
        """The first owners have each absorbed one point."""
        count, pairs = len(owners), len(absorbed)
        table, products = np.empty((count, count)), Products(self.points[np.concatenate([owners, absorbed])])
        mass_a, mass_b = self.masses[owners[:pairs]], self.masses[absorbed]

        def to_classes(sources: Integers) -> Floats:
            rows = self._measures(products.squares_from(self.points[sources]))
            rows[:, :pairs] = self.update(rows[:, :pairs], rows[:, count:], None, mass_a, mass_b, None)
            return rows[:, :count]

        def fill(block: slice) -> None:
            rows = to_classes(owners[block])
            if block.start < pairs:
                masses = mass_a[block, None], mass_b[block, None]
                rows = self.update(rows, to_classes(absorbed[block]), None, *masses, None)
            table[block] = rows

        list(in_threads(fill, slices(pairs, ROWS) + slices(count, ROWS, pairs)))
        return table

    def _measures(self, squares: Floats) -> Floats:
        return squares if self.squared else np.sqrt(squares, out=squares)
