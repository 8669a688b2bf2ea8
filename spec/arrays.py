"""Array types, and the two array idioms that every clause uses."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Integers = NDArray[np.intp]
Booleans = NDArray[np.bool_]


def first(mask: Booleans) -> tuple[int, ...] | None:
    """The index of the first true entry, if there is one."""
    if not mask.any():
        return None
    return tuple(map(int, np.unravel_index(mask.argmax(), mask.shape)))


def norms(vectors: Floats) -> Floats:
    """Euclidean lengths along the last axis."""
    return np.sqrt(np.einsum("...i,...i->...", vectors, vectors))
