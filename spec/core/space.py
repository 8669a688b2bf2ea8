"""What is clustered: points with a metric, or a table of dissimilarities, and the points' weights."""

import math
from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..fast.memory import WORKING_TABLES, require_memory, require_tables
from ..fast.threads import in_threads, slices
from .arrays import Floats, Integers, first, is_sparse
from .errors import InputError
from .metric import MetricLike, Norm, metric_named
from .tables import require_condensed_side
from .tolerance import FLOAT32, Tolerance
from .wording import Sentence

LARGEST = 1e140  # beyond this and its inverse, sums of squares leave the range of float64
BLOCK = 1 << 18  # entries of a table handled at once


class Space:
    """Gives d(x, y) on demand, so that no n×n table is built unless `table` is read."""

    def __init__(
        self,
        points: ArrayLike | None = None,
        dissimilarity: ArrayLike | None = None,
        metric: MetricLike = "euclidean",
        weights: ArrayLike | None = None,
    ) -> None:
        self.metric = metric_named(metric)
        if (points is None) == (dissimilarity is None):
            raise InputError("give either points= or dissimilarity=")
        self.has_points = points is not None
        self.data = read_points(points) if self.has_points else _read_table(dissimilarity)
        self.n = len(self.data) if self.data.ndim == 2 else require_condensed_side(len(self.data))
        if self.has_points:
            self.metric.require_defined_on(self.data)
        self.is_weighted = weights is not None
        self.weights = _read_weights(weights, self.n)
        self._floors: dict[Tolerance, Floats] = {}

    def distance(self, x: Any, y: Any) -> Floats:
        """d(x, y), for indices or arrays of indices that broadcast."""
        if self.has_points and self.metric.broadcasts:
            return self.metric.between(self.data.take(x, axis=0), self.data.take(y, axis=0))
        if self.has_points:
            return self._pair_by_pair[x, y]
        if self.data.ndim == 2:
            return self.data[x, y]
        return np.where(x == y, 0.0, self.off_diagonal(x, y))

    @property
    def coordinates(self) -> Floats | None:
        return self.data if self.has_points else None

    @cached_property
    def _pair_by_pair(self) -> Floats:
        """A formula on two vectors is slow, so it is asked once. Nothing says that it is a dissimilarity."""
        require_tables(self.n, 2)
        table, name = self.metric.between(self.data[:, None], self.data), self.metric.name
        noise = FLOAT32.unit * np.abs(table).max()
        if at := first(table < -noise):
            raise InputError(f"the metric {name} is negative between the points {at[0]} and {at[1]}")
        if at := first_asymmetry(table, FLOAT32, noise):
            raise InputError(
                f"the metric {name} is not the same both ways for the points {at[0]} and {at[1]}"
            )
        np.fill_diagonal(table, 0)
        return np.maximum(table, 0, out=table)

    def measure(self, x: Any, y: Any, tolerance: Tolerance) -> tuple[Floats, Floats, Floats]:
        """The least that a sound program may find for d(x, y), its value, and the most."""
        distances, floors = self.distance(x, y), self.floors(tolerance)
        margins = tolerance.margin(distances, floors[x] + floors[y])
        return distances - margins, distances, distances + margins

    def off_diagonal(self, x: Any, y: Any) -> Floats:
        """The given table's d(x, y), or any number where x = y."""
        if self.data.ndim == 2:
            return self.data.take(x * self.n + y) if self.data.flags.c_contiguous else self.data[x, y]
        places = np.minimum(self.row_offsets[x], self.row_offsets[y])
        places += np.maximum(x, y)
        return self.data.take(places, mode="clip")

    @cached_property
    def row_offsets(self) -> Integers:
        """A condensed table holds d(x, y), for x < y, at `row_offsets[x] + y`."""
        x = np.arange(self.n)
        return x * (2 * self.n - x - 3) // 2 - 1

    def after_diagonal(self, x: int) -> Floats:
        """A view of the given table's d(x, y), for the y after x."""
        if self.data.ndim == 2:
            return self.data[x, x + 1 :]
        return self.data[self.row_offsets[x] + x + 1 : self.row_offsets[x] + self.n]

    def between(self, rows: Integers, columns: Integers) -> Floats:
        """The table of d from some points to others."""
        require_memory(16 * len(rows) * len(columns), f"a {len(rows):,}×{len(columns):,} table")
        return np.concatenate([table for _, table in self.blocks(rows, columns)])

    def blocks(self, rows: Integers, columns: Integers) -> Iterator[tuple[slice, Floats]]:
        """The same table, a few rows at a time."""
        width = len(columns) * (self.data.shape[1] if self.has_points else 1)
        for block in slices(len(rows), BLOCK // width):
            yield block, self.distance(rows[block, None], columns)

    @cached_property
    def table(self) -> Floats:
        require_tables(self.n, WORKING_TABLES)
        if not self.has_points and self.data.ndim == 2:
            return self.data
        return self.between(np.arange(self.n), np.arange(self.n))

    def floors(self, tolerance: Tolerance) -> Floats:
        """The rounding floor of each point. A table has no coordinates, and so no floor."""
        if tolerance not in self._floors:
            floors = self.metric.floors(self.data, tolerance) if self.has_points else np.zeros(self.n)
            floors.flags.writeable = False
            self._floors[tolerance] = floors
        return self._floors[tolerance]

    @property
    def norm(self) -> Norm | None:
        """What allows the scans that look at coordinates, if anything does."""
        return self.metric.norm if self.has_points else None

    def pair_floors(self, tolerance: Tolerance) -> Floats:
        floors = self.floors(tolerance)
        return floors[:, None] + floors

    @property
    def is_far_from_origin(self) -> bool:
        return self.has_points and bool(np.abs(self.data).max() > 100 * np.ptp(self.data, axis=0).max())


def read_points(points: Any, name: str = "points", columns: int | None = None) -> Floats:
    """One point a row. A flat list is points on a line."""
    if is_sparse(points):
        require_memory(16 * math.prod(points.shape), f"filling in the zeros of {name}")
        points = points.toarray()
    array = _read_numbers(points, name)
    array = array[:, None] if array.ndim == 1 else array
    if array.ndim != 2 or not array.size:
        raise InputError(f"{name} must hold one point a row, but has shape {array.shape}")
    if columns not in (None, array.shape[1]):
        raise InputError(f"{name} has {array.shape[1]} columns, but the points have {columns}")
    _check_range(array, name, -np.inf)
    return array


def _read_table(dissimilarity: Any) -> Floats:
    if is_sparse(dissimilarity):
        raise InputError("dissimilarity is sparse, so a missing entry may be 0 or unknown: give a full table")
    table = _read_numbers(dissimilarity, "dissimilarity")
    if not table.size or table.shape not in ((table.size,), (math.isqrt(table.size),) * 2):
        raise InputError(f"dissimilarity must be a square or condensed table, but has shape {table.shape}")
    _check_range(table, "dissimilarity", 0.0)
    if table.ndim == 2:
        if at := first(table.diagonal() > FLOAT32.unit * table[0].max()):
            raise InputError(f"dissimilarity[{at[0]}, {at[0]}] is {table[at + at]}, not 0")
        if at := first_asymmetry(table, FLOAT32):
            raise InputError(f"dissimilarity{list(at)} is {table[at]}, but its mirror is {table[at[::-1]]}")
    return table


def first_asymmetry(table: Floats, tolerance: Tolerance, floor: float = 0.0) -> tuple[int, int] | None:
    """A pair whose entry differs from its mirror, sought tile by tile to stay in the cache."""
    bands = slices(len(table), 256)

    def first_in(rows: slice) -> tuple[int, int] | None:
        for columns in bands[bands.index(rows) :]:
            tile, mirror = table[rows, columns], table[columns, rows].T
            if (tile != mirror).any() and (at := first(tolerance.differ(tile, mirror, floor))):
                return rows.start + at[0], columns.start + at[1]
        return None

    return next(filter(None, in_threads(first_in, bands)), None)


def _read_weights(weights: Any, n: int) -> Floats:
    if weights is None:
        return np.full(n, 1 / n)
    array = _read_numbers(weights, "weights")
    if array.shape != (n,):
        raise InputError(f"weights has shape {array.shape}, but there are {n} points")
    if at := first(~(np.isfinite(array) & (array > 0))):
        raise InputError(f"weights[{at[0]}] is {array[at]}: a weight must be positive")
    return array / array.sum()


def _read_numbers(value: Any, name: str) -> Floats:
    try:
        return np.asarray(value, dtype=float)
    except (TypeError, ValueError, OverflowError) as error:
        raise InputError(f"{name} is not an array of numbers: {error}") from None


def _check_range(array: Floats, name: str, least: float) -> None:
    low, high = _extremes(array)
    largest = max(-low, high)
    if not (low >= least and largest <= LARGEST):
        at = first(~((array >= least) & (np.abs(array) <= LARGEST))) or ()
        raise InputError(
            Sentence(
                "{entry} is {value}, outside {least} to {most}",
                entry=f"{name}{list(at)}",
                value=array[at],
                least=max(least, -LARGEST),
                most=LARGEST,
            )
        )
    if 0 < largest < 1 / LARGEST:
        raise InputError(
            Sentence(
                "{name} is all below {least}, where squares vanish: rescale it", name=name, least=1 / LARGEST
            )
        )


def _extremes(array: Floats) -> tuple[float, float]:
    """The least and the largest entry, from one trip through memory. A NaN shows in both."""
    if array.size <= 4 * BLOCK:
        return array.min(), array.max()
    blocks = [array[rows] for rows in slices(len(array), 4 * BLOCK // array[0].size)]
    lows, highs = np.transpose(list(in_threads(lambda block: (block.min(), block.max()), blocks)))
    return lows.min(), highs.max()
