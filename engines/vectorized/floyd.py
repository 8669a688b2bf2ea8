"""Floyd and Warshall's least sums of steps."""

import numpy as np
from numpy.typing import ArrayLike

from ...spec.core.arrays import Floats
from .objects import Objects


def shortest_paths(dissimilarity: ArrayLike) -> Floats:
    table = Objects(None, dissimilarity, "euclidean").table()
    for stopover in range(len(table)):
        np.minimum(table, table[:, stopover, None] + table[stopover], out=table)
    return table
