"""Condensed tables: the entries above the diagonal, row after row, as SciPy's `pdist` lists them."""

import math

import numpy as np
from numpy.typing import ArrayLike

from ..fast.memory import require_tables
from .arrays import Floats
from .errors import InputError


def condensed_side(length: int) -> int | None:
    """The n for which a condensed table has this length, if there is one."""
    n = (1 + math.isqrt(1 + 8 * length)) // 2
    return n if n * (n - 1) // 2 == length else None


def require_condensed_side(length: int) -> int:
    if (n := condensed_side(length)) is None:
        raise InputError(f"a condensed table has n(n−1)/2 entries, and this one has {length}")
    return n


def square_table(condensed: ArrayLike) -> Floats:
    """The symmetric n×n table, with zeros on its diagonal."""
    entries = np.asarray(condensed, dtype=float).ravel()
    n = require_condensed_side(len(entries))
    require_tables(n, 2)
    square, above = np.zeros((n, n)), ~np.tri(n, dtype=bool)
    square[above] = square.T[above] = entries
    return square
