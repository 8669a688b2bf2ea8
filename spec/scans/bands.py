"""A band of the table of dissimilarities, made on demand."""

import numpy as np

from ..arrays import Floats, Integers
from ..space import Space
from . import tuning

CANCELLED = 2.0**-9  # below this part of |x|², too few digits of |x|² + |y|² − 2x·y are right


class Bands:
    """d, or its square, between runs of the objects in a given order."""

    def __init__(self, space: Space, order: Integers, squared: bool) -> None:
        self.space, self.order, self.squared = space, order, squared
        self.coordinates = np.ascontiguousarray(space.data[order].T) if space.has_points else None

    def band(self, rows: slice, out: Floats) -> Floats:
        """Fill `out`, from the objects of `rows` to as many of the first objects as it has columns."""
        columns = slice(out.shape[1])
        if self.coordinates is None:
            return self._looked_up(self.order[rows], self.order[columns], out)
        these, those = self.coordinates[:, rows], self.coordinates[:, columns]
        if self.space.metric != "euclidean":
            out[:] = from_differences(these.T, those.T, self.space.metric)
            return out
        squared_distances(these, those, out)
        return out if self.squared else np.sqrt(out, out=out)

    def _looked_up(self, rows: Integers, columns: Integers, out: Floats) -> Floats:
        step = max(1, tuning.BLOCK // 4 // len(rows))
        for start in range(0, len(columns), step):
            entries = self.space.distance(rows[:, None], columns[start : start + step])
            out[:, start : start + step] = entries * entries if self.squared else entries
        return out


def squared_distances(these: Floats, those: Floats, out: Floats) -> Floats:
    """Between points given as columns, to about 12 digits, by one matrix product.

    The origin moves to one of `these`, which should be few and near one another. Whatever still
    cancels is taken again from differences.
    """
    origin, (d, count) = these[:, :1], those.shape
    near, far = these - origin, np.ones((d + 2, count))
    np.subtract(those, origin, out=far[:d])
    np.einsum("ij,ij->j", far[:d], far[:d], out=far[d])
    squares = np.einsum("ij,ij->j", near, near)
    np.matmul(np.vstack([-2 * near, np.ones_like(squares), squares]).T, far, out=out)
    unsure = np.flatnonzero(out.min(axis=0) < CANCELLED * squares.max())
    out[:, unsure] = from_differences(these.T, those.T[unsure], "euclidean") ** 2
    return out


def from_differences(these: Floats, those: Floats, metric: str) -> Floats:
    """The distances between points given as rows."""
    from scipy.spatial.distance import cdist

    these, those = np.ascontiguousarray(these), np.ascontiguousarray(those)
    return cdist(these, those, "euclidean") if metric == "euclidean" else cdist(these, those, "cityblock")
