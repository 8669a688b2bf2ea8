"""Classes with their table of dissimilarities, updated in place."""

import numpy as np

from ...spec.core.arrays import Floats, Integers
from ...spec.fast.threads import in_threads, slices
from .updates import Update

BLOCK = 1 << 17  # entries that stay in a core's cache


class TableClasses:
    def __init__(self, table: Floats, masses: Floats, update: Update, owners: Integers) -> None:
        """`owners` gives the class in each slot of the table."""
        self.table, self.masses, self.update, self.owners = table, masses, update, owners
        self.slots = np.zeros(len(masses), dtype=np.intp)
        self.slots[owners] = np.arange(len(owners))
        self.vacancy = np.zeros(len(table))  # infinite where a slot's class has been absorbed

    def nearest(self, asking: Integers, barred: Integers) -> Integers:
        def search(block: slice) -> Integers:
            own = self.slots[asking[block]]
            rows, each = self.table[own], np.arange(len(own))
            rows += self.vacancy
            rows[each, own] = rows[each, self.slots[barred[block]]] = np.inf
            return rows.argmin(axis=1)

        return self.owners[np.concatenate(list(in_threads(search, self._blocks(len(asking)))))]

    def between(self, a: Integers, b: Integers) -> Floats:
        return self.table[self.slots[a], self.slots[b]]

    def merge(self, a: Integers, b: Integers) -> None:
        table, masses, i, j = self.table, self.masses[self.owners], self.slots[a], self.slots[b]
        gaps, mass_i, mass_j = table[i, j], masses[i], masses[j]

        def merge_rows(block: slice) -> None:
            own = gaps[block, None], mass_i[block, None], mass_j[block, None]
            rows = self.update(table[i[block]], table[j[block]], *own, masses)
            rows[:, i] = self.update(rows[:, i], rows[:, j], gaps, mass_i, mass_j, own[1] + own[2])
            table[i[block]] = rows

        def mirror(block: slice) -> None:
            table[block, i] = table[i, block].T

        list(in_threads(merge_rows, self._blocks(len(i))))
        list(in_threads(mirror, slices(len(table), 4 * BLOCK // len(i))))
        self.masses[a] += self.masses[b]
        self.vacancy[j] = np.inf
        if np.count_nonzero(self.vacancy) > len(table) // 3:
            self._shrink()

    def _shrink(self) -> None:
        kept = np.flatnonzero(self.vacancy == 0)
        for block in self._blocks(len(kept)):
            self.table[block, : len(kept)] = self.table[kept[block]].take(kept, axis=1)
        self.table = self.table[: len(kept), : len(kept)]
        self.owners, self.vacancy = self.owners[kept], self.vacancy[kept]
        self.slots[self.owners] = np.arange(len(kept))

    def _blocks(self, rows: int) -> list[slice]:
        return slices(rows, BLOCK // len(self.table))
