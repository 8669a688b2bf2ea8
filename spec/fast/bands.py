"""A band of the table of dissimilarities, made on demand."""

import numpy as np

from ..core.arrays import Floats, Integers
from ..core.space import Space
from . import tuning
from .memory import require_memory
from .threads import cores, slices

CANCELLED = 2.0**-9  # below this part of |x|², too few digits of |x|² + |y|² − 2x·y are right


class Bands:
    """d between runs of the points in a given order. For a table or the Euclidean distance, d or d²."""

    def __init__(self, space: Space, order: Integers, squared: bool) -> None:
        self.space, self.order, self.squared = space, order, squared
        placed = space.norm.place(space.data[order]) if space.norm else np.empty((space.n, 0))
        self.coordinates = np.ascontiguousarray(placed.T)

    def band(self, places: slice, out: Floats) -> Floats:
        """Fill `out`, from the points at these places to all the points up to the last of them."""
        # Runs of columns stay in the cache from one step to the next, if `out` is stored by column.
        tiles = slices(places.stop, tuning.BLOCK // 2 // len(out) if out.flags.f_contiguous else places.stop)
        rows, columns, norm = self.order[places], self.order[: places.stop], self.space.norm
        these, those = self.coordinates[:, places], self.coordinates[:, : places.stop]
        if not self.space.has_points:
            self._look_up(rows, columns, tiles, out)
        elif norm is None:
            out[:] = self.space.between(rows, columns)
        elif norm.power == 2:
            _by_products(these, those, tiles, out, squared=self.squared or norm.is_squared)
        else:
            for tile in tiles:
                lengths = from_differences(these.T, those.T[tile], norm.power)
                out[:, tile] = lengths**2 if norm.is_squared else lengths
        return out

    def _look_up(self, rows: Integers, columns: Integers, tiles: list[slice], out: Floats) -> None:
        """Memory serves a table best from front to back, so the columns are taken in its order."""
        ascending = np.argsort(columns)
        for tile in tiles:
            entries = self.space.off_diagonal(rows[:, None], columns[ascending[tile]])
            out[:, ascending[tile]] = np.square(entries, out=entries) if self.squared else entries
        np.fill_diagonal(out[:, -len(rows) :], 0)


def _by_products(these: Floats, those: Floats, tiles: list[slice], out: Floats, squared: bool) -> None:
    """Euclidean distances from a matrix product. Those that lost too many digits are made again."""
    near, far = square_factors(these, those)
    trusted = CANCELLED * near[-1].max()
    for tile in tiles:
        squares = np.matmul(near.T, far[:, tile], out=out[:, tile])
        mend_squares(squares, these.T, those.T[tile], trusted)
        if not squared:
            np.sqrt(squares, out=squares)


def mend_squares(squares: Floats, these: Floats, those: Floats, trusted: float) -> None:
    """Make again, from differences, each column that has a square too small to trust."""
    if squares.min() < trusted:
        unsure = np.flatnonzero((squares < trusted).any(axis=0))
        squares[:, unsure] = from_differences(these, those[unsure], 2) ** 2


def require_bands(n: int, count: int) -> None:
    """Refuse a scan whose threads cannot each hold so many bands."""
    require_memory(8 * count * cores() * tuning.BAND * n, f"looking at every pair of {n:,} points")


def square_factors(these: Floats, those: Floats) -> tuple[Floats, Floats]:
    """For points given as columns: columns (−2x, 1, |x|²) and (y, |y|², 1), whose products are |x − y|².

    The origin moves to one of `these`, which should be few and near one another, so that little cancels.
    """
    origin, (d, count) = these[:, :1], those.shape
    near, far = these - origin, np.empty((d + 2, count))
    np.subtract(those, origin, out=far[:d])
    far[d], far[d + 1] = np.einsum("ij,ij->j", far[:d], far[:d]), 1
    return np.vstack([-2 * near, np.ones(near.shape[1]), np.einsum("ij,ij->j", near, near)]), far


def from_differences(these: Floats, those: Floats, power: float) -> Floats:
    """The distances in the norm of this power, between points given as rows."""
    from scipy.spatial.distance import cdist

    these, those = np.ascontiguousarray(these), np.ascontiguousarray(those)
    return np.asarray(cdist(these, those, "minkowski", p=power), float)
