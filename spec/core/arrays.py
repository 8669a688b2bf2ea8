"""Array types, and the array idioms that every clause uses."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Integers = NDArray[np.intp]
Booleans = NDArray[np.bool_]


def first(mask: Booleans) -> tuple[int, ...] | None:
    """The index of the first true entry, if there is one."""
    if not mask.size or not mask.flat[at := mask.argmax()]:
        return None
    return (int(at),) if mask.ndim == 1 else tuple(map(int, np.unravel_index(at, mask.shape)))


def is_sparse(value: object) -> bool:
    """Is this one of SciPy's sparse matrices? Asking SciPy would mean loading it."""
    return hasattr(value, "tocoo")


def dot(x: Floats, y: Floats) -> Floats:
    """Dot products along the last axis."""
    return np.einsum("...i,...i->...", x, y)


def norms(vectors: Floats, power: float = 2) -> Floats:
    """Lengths along the last axis: Euclidean, or in the norm of another power."""
    return np.sqrt(dot(vectors, vectors)) if power == 2 else np.linalg.norm(vectors, power, axis=-1)
