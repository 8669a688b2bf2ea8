"""Reading a table of merges: its ultrametric, and its clusters at a given stage."""

from itertools import product

import numpy as np
from numpy.typing import ArrayLike

from ...spec.core.arrays import Floats, Integers


def cophenetic(merges: ArrayLike) -> Floats:
    """A merge is the least cluster that holds a member of each of its parts."""
    rows = np.asarray(merges).tolist()
    n = len(rows) + 1
    members, table = [[x] for x in range(n)], np.zeros((n, n))
    for a, b, height, _ in rows:
        for x, y in product(members[int(a)], members[int(b)]):
            table[x, y] = table[y, x] = height
        members.append(members[int(a)] + members[int(b)])
    return table


def cut(merges: ArrayLike, k: int) -> Integers:
    """Make the first n − k merges."""
    rows = np.asarray(merges).tolist()
    n = len(rows) + 1
    labels = np.arange(n)
    for new, (a, b, _, _) in enumerate(rows[: n - k], start=n):
        labels[(labels == a) | (labels == b)] = new
    return np.unique(labels, return_inverse=True)[1]
