"""A band of the table of dissimilarities, made on demand."""

import numpy as np

from ..arrays import Floats, Integers
from ..space import Space

CANCELLED = 2.0**-9  # below this part of |x|², too few digits of |x|² + |y|² − 2x·y are right


class Bands:
    """d, or its square, between runs of the objects in a given order."""

    def __init__(self, space: Space, order: Integers, squared: bool) -> None:
        self.space, self.order, self.squared = space, order, squared
        self.coordinates = np.ascontiguousarray(space.data[order].T) if space.has_points else None

    def band(self, places: slice, out: Floats) -> Floats:
        """Fill `out`, from the objects at these places to all the objects up to the last of them."""
        if self.coordinates is None:
            entries = self._looked_up(self.order[places], self.order[: places.stop])
            out[:] = np.square(entries, out=entries) if self.squared else entries
            return out
        these, those = self.coordinates[:, places], self.coordinates[:, : places.stop]
        if self.space.metric != "euclidean":
            out[:] = from_differences(these.T, those.T, self.space.metric)
            return out
        near, far = square_factors(these, those)
        np.matmul(near.T, far, out=out)
        unsure = np.flatnonzero((out < CANCELLED * near[-1].max()).any(axis=0))
        out[:, unsure] = from_differences(these.T, those.T[unsure], "euclidean") ** 2
        return out if self.squared else np.sqrt(out, out=out)

    def _looked_up(self, rows: Integers, columns: Integers) -> Floats:
        table, band = self.space.data, np.empty((len(rows), len(columns)))
        if table.ndim == 2:
            for x, row in zip(rows, band, strict=True):
                table[x].take(columns, out=row, mode="clip")
            return band
        # A condensed row is scattered before its diagonal. Memory serves it best from front to back.
        ascending, offsets = np.sort(columns), self.space.row_offsets
        ranks, their_offsets = np.searchsorted(ascending, columns), offsets[ascending]
        for x, diagonal, row in zip(rows, np.searchsorted(ascending, rows), band, strict=True):
            before, after = their_offsets[:diagonal] + x, offsets[x] + ascending[diagonal + 1 :]
            np.concatenate([table[before], [0.0], table[after]]).take(ranks, out=row, mode="clip")
        return band


def square_factors(these: Floats, those: Floats) -> tuple[Floats, Floats]:
    """For points given as columns: columns (−2x, 1, |x|²) and (y, |y|², 1), whose products are |x − y|².

    The origin moves to one of `these`, which should be few and near one another, so that little cancels.
    """
    origin, (d, count) = these[:, :1], those.shape
    near, far = these - origin, np.empty((d + 2, count))
    np.subtract(those, origin, out=far[:d])
    far[d], far[d + 1] = np.einsum("ij,ij->j", far[:d], far[:d]), 1
    return np.vstack([-2 * near, np.ones(near.shape[1]), np.einsum("ij,ij->j", near, near)]), far


def from_differences(these: Floats, those: Floats, metric: str) -> Floats:
    """The distances between points given as rows."""
    from scipy.spatial.distance import cdist

    these, those = np.ascontiguousarray(these), np.ascontiguousarray(those)
    return np.asarray(cdist(these, those, "cityblock" if metric == "manhattan" else "euclidean"), float)
