"""Putting the columns on one scale."""

import numpy as np
from numpy.typing import ArrayLike

from ...spec.core.arrays import Floats
from .tables import cloud


def z_score(column: Floats) -> Floats:
    return (column - column.mean()) / column.std()


def min_max(column: Floats) -> Floats:
    return (column - column.min()) / (column.max() - column.min())


SCALINGS = {"z-score": z_score, "min-max": min_max}


def standardize(points: ArrayLike, scaling: str = "z-score") -> Floats:
    """A constant column has no scale, so it becomes 0."""
    scale = SCALINGS[scaling]
    columns = [scale(column) if np.ptp(column) > 0 else np.zeros(len(column)) for column in cloud(points).T]
    return np.transpose(columns)
