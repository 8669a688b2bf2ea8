"""Every cluster of a tree, with what a method needs to know of it."""

from functools import cached_property

import numpy as np

from ..core.arrays import Booleans, Floats, Integers
from ..core.method import Method
from ..core.space import Space
from ..tree import Tree
from .bands import Bands
from .layout import Layout


class Clusters(Layout):
    """Row r joins `left[r]` and `right[r]`. A cluster is alive from its row of birth to that of its death."""

    def __init__(self, tree: Tree, space: Space, method: Method) -> None:
        super().__init__(tree)
        self.space, self.method = space, method
        self.masses = self.sizes * 1.0
        if space.is_weighted:
            self.masses = self.blend(
                np.pad(space.weights * space.n, (0, self.n - 1)), np.ones(len(self.sizes))
            )
        self.births = np.maximum(np.arange(2 * self.n - 1) - self.n + 1, 0)
        self.deaths = np.where(self.parents < 0, self.n - 1, self.parents - self.n)

    @cached_property
    def shares(self) -> Floats:
        """How much each cluster counts in its parent."""
        if self.method.uses_history:
            return np.full(len(self.masses), 0.5)
        return self.masses / self.masses[self.parents]

    @cached_property
    def lightness(self) -> Floats:
        """D(A,B)² is the squared distance between the centers, over the sum of their lightness."""
        return np.divide(0.5, self.masses) if self.method.name == "ward" else np.full(len(self.masses), 0.5)

    def live_together(self, a: Integers, b: Integers) -> Booleans:
        return (a != b) & (self.births[a] <= self.deaths[b]) & (self.births[b] <= self.deaths[a])

    @cached_property
    def bands(self) -> Bands:
        """Of squares where those are what is averaged, or where a root would change no order."""
        is_euclidean = self.space.has_points and self.space.metric.is_euclidean
        squared = self.method.uses_centers or (is_euclidean and self.method.name in ("single", "complete"))
        return Bands(self.space, self.order, squared)
