"""A dendrogram as a file gives it."""

from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np

from ....spec.core.arrays import Floats, Integers
from ..cells.precision import Heights, no_heights
from ..choosing import Reading


@dataclass(frozen=True, kw_only=True)
class Merges(Reading):
    children: Integers = field(default_factory=lambda: np.empty((0, 2), dtype=int))  # in SciPy's numbers
    heights: Heights = field(default_factory=lambda: no_heights(0))
    first_point: int = 1  # the number that the file gives it
    is_ordered: bool = True  # False if the file does not say which merge came first
    has_sizes: bool = False  # as SciPy's table has

    @property
    def table(self) -> Floats:
        """SciPy's table."""
        sizes = [1] * (len(self.children) + 1)
        for a, b in self.children.tolist():
            sizes.append(sizes[a] + sizes[b])
        return np.column_stack([self.children, self.heights.values, sizes[len(self.children) + 1 :]])

    def agrees_with(self, other: Self) -> bool:
        are_same_merges = np.array_equal(np.sort(self.children), np.sort(other.children))
        return are_same_merges and np.array_equal(self.heights.values, other.heights.values)

    def holding(self, children: Floats, heights: Heights) -> Self:
        return replace(self, children=children.astype(int), heights=heights)

    def in_order(self, rows: Integers) -> Self:
        """The same dendrogram, with its merges made in another order."""
        n = len(rows) + 1
        numbers = np.concatenate([np.arange(n), n + np.argsort(rows)])
        return replace(self, children=numbers[self.children[rows]], heights=self.heights.of_rows(rows))
