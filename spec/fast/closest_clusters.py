"""The closest two of many clusters: each one meets all the later ones at once."""

from collections.abc import Iterator

import numpy as np

from ..core.arrays import Floats, Integers, norms
from ..core.method import Method
from ..core.space import Space
from . import tuning
from .threads import slices
from .tiles import Tiles


def scan_closest_pair(space: Space, method: Method, clusters: list[Integers]) -> tuple[Integers, Integers]:
    rows = _Clusters(space, clusters).lengths(method)
    _, a, b = min((row.min(), a, a + 1 + int(row.argmin())) for a, row in enumerate(rows))
    return clusters[a], clusters[b]


class _Clusters:
    def __init__(self, space: Space, clusters: list[Integers]) -> None:
        sizes = [len(members) for members in clusters]
        self.space, self.tiles, self.order = space, Tiles(space), np.concatenate(clusters)
        self.starts = np.cumsum([0, *sizes])
        weights = space.n * space.weights[self.order]
        self.masses = np.add.reduceat(weights, self.starts[:-1])
        self.shares = weights / self.masses.repeat(sizes)

    def lengths(self, method: Method) -> Iterator[Floats]:
        """For each cluster but the last, its dissimilarity to each later one."""
        count = len(self.masses)
        if method.uses_centers:
            for a, gaps in enumerate(self._center_distances()):
                yield gaps * method.stretch(self.masses[a], self.masses[a + 1 :])
        elif method.name == "average":
            yield from (self._means(a, count, power=1)[1:] for a in range(count - 1))
        else:
            extreme = np.minimum if method.name == "single" else np.maximum
            for a in range(count - 1):
                row = extreme.reduce([extreme.reduce(tile) for _, tile in self._tiles(a, count)])
                yield extreme.reduceat(row, self.starts[a:-1] - self.starts[a])[1:]

    def _center_distances(self) -> Iterator[Floats]:
        count = len(self.masses)
        if self.space.has_points:
            moved = self.space.data[self.order] - self.space.data[0]
            centers = np.add.reduceat(self.shares[:, None] * moved, self.starts[:-1])
            yield from (norms(centers[a + 1 :] - centers[a]) for a in range(count - 1))
            return
        # Huygens' theorem, for want of coordinates.
        spreads = np.array([self._means(a, a + 1, power=2)[0] / 2 for a in range(count)])
        for a in range(count - 1):
            yield np.sqrt(np.maximum(self._means(a, count, power=2) - spreads[a] - spreads[a:], 0))[1:]

    def _means(self, a: int, stop: int, power: int) -> Floats:
        """The weighted mean of a power of d, from cluster a to each of the clusters a..stop−1."""
        row = sum(self.shares[rows] @ tile**power for rows, tile in self._tiles(a, stop))
        shares = self.shares[self.starts[a] : self.starts[stop]]
        return np.add.reduceat(row * shares, self.starts[a:stop] - self.starts[a])

    def _tiles(self, a: int, stop: int) -> Iterator[tuple[slice, Floats]]:
        columns = self.order[self.starts[a] : self.starts[stop]]
        for rows in slices(self.starts[a + 1], tuning.BLOCK // len(columns), self.starts[a]):
            yield rows, self.tiles.between(self.order[rows], columns)
