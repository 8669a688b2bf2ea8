"""Writing and reading a table of merges."""

import numpy as np
from numpy.typing import ArrayLike

from ...spec.core.arrays import Floats, Integers
from ...spec.fast.memory import require_tables


def merges_of_links(links: Floats) -> Floats:
    """Rows (a, b, height, size), from links (i, j, height) in which the class of i absorbs that of j."""
    n = len(links) + 1
    classes, sizes, rows = list(range(n)), [1] * n, []
    for made, (i, j) in enumerate(links[:, :2].astype(np.intp).tolist(), start=n):
        sizes[i] += sizes[j]
        rows.append((classes[i], classes[j], sizes[i]))
        classes[i] = made
    return np.insert(np.array(rows, dtype=float).reshape(-1, 3), 2, links[:, 2], axis=1)


def cut(merges: ArrayLike, k: int) -> Integers:
    """The classes after the first n − k merges."""
    children = _rows(merges)[:, :2].astype(np.intp)
    n = len(children) + 1
    if not 1 <= k <= n:
        raise ValueError(f"k must be from 1 to {n}, not {k}")
    ancestors = np.arange(2 * n - k)
    ancestors[children[: n - k]] = np.arange(n, 2 * n - k)[:, None]
    for _ in range(n.bit_length()):  # each pass doubles the height climbed
        ancestors = ancestors[ancestors]
    return np.unique(ancestors[:n], return_inverse=True)[1]


def cophenetic(merges: ArrayLike) -> Floats:
    """The height of the least class that holds both objects."""
    rows = _rows(merges)
    n = len(rows) + 1
    require_tables(n)
    table, members = np.zeros((n, n)), {x: np.array([x]) for x in range(n)}
    for made, (a, b, height, _) in enumerate(rows.tolist(), start=n):
        left, right = members.pop(int(a)), members.pop(int(b))
        table[left[:, None], right] = table[right[:, None], left] = height
        members[made] = np.concatenate([left, right])
    return table


def _rows(merges: ArrayLike) -> Floats:
    return np.asarray(merges, dtype=float).reshape(-1, 4)
