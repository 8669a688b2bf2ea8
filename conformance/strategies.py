"""Hypothesis strategies for clouds, tables, partitions and hierarchies. They favor ties and duplicates."""

import numpy as np
from hypothesis import strategies as st

from ..spec.core.arrays import Floats, Integers

__all__ = ["clouds", "hierarchies", "partitions", "tables", "weights"]

SCALES = (1.0, 0.1, 0.25, 3.0, 2.0**-20, 2.0**20)


@st.composite
def clouds(draw: st.DrawFn, min_size: int = 2, max_size: int = 10, max_columns: int = 3) -> Floats:
    """An n×d array of points."""
    n, columns = draw(st.integers(min_size, max_size)), draw(st.integers(1, max_columns))
    return _numbers(draw, n * columns, signed=True).reshape(n, columns)


@st.composite
def tables(draw: st.DrawFn, min_size: int = 2, max_size: int = 8) -> Floats:
    """A square table of dissimilarities, which need not be a distance."""
    n = draw(st.integers(min_size, max_size))
    table = np.zeros((n, n))
    table[np.triu_indices(n, 1)] = _numbers(draw, n * (n - 1) // 2, signed=False)
    return table + table.T


@st.composite
def weights(draw: st.DrawFn, n: int) -> Floats:
    """n positive weights that sum to 1."""
    masses = np.array(draw(st.lists(st.integers(1, 20), min_size=n, max_size=n)))
    return masses / masses.sum()


@st.composite
def partitions(draw: st.DrawFn, n: int) -> Integers:
    """Labels 0..k−1 for n objects, all used."""
    k = draw(st.integers(1, n))
    return np.unique(draw(st.lists(st.integers(0, k - 1), min_size=n, max_size=n)), return_inverse=True)[1]


@st.composite
def hierarchies(draw: st.DrawFn, min_size: int = 2, max_size: int = 10, inversions: bool = False) -> Floats:
    """A table of merges, with rows (a, b, height, size)."""
    n = draw(st.integers(min_size, max_size))
    heights = _numbers(draw, n - 1, signed=False)
    alive, sizes, rows = list(range(n)), [1] * n, []
    for height in heights if inversions else np.sort(heights):
        a, b = (alive.pop(draw(st.integers(0, len(alive) - 1))) for _ in range(2))
        alive.append(len(sizes))
        sizes.append(sizes[a] + sizes[b])
        rows.append((a, b, height, sizes[-1]))
    return np.array(rows, dtype=float).reshape(-1, 4)


def _numbers(draw: st.DrawFn, count: int, signed: bool) -> Floats:
    bound = draw(st.sampled_from([2, 5, 100]))
    shift = bound if signed and draw(st.booleans()) else 0
    whole = draw(st.lists(st.integers(0, bound + shift), min_size=count, max_size=count))
    return (np.array(whole) - shift) * draw(st.sampled_from(SCALES))
