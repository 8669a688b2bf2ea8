"""Merges as programs write them: each cluster by a number.

Each numbering has a mark by which it is known, and turns the file's numbers into SciPy's.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from ....spec.core.answers import Malformed
from ....spec.core.arrays import Booleans, Floats, first
from ....spec.core.wording import Sentence


class Numbering(NamedTuple):
    layout: Sentence
    is_used: Callable[[Floats], bool]
    children: Callable[[Floats], Floats]
    first_point: Callable[[Floats], int]


def _is_scipy(ids: Floats) -> bool:
    """Points from 0 to n−1, and then the clusters in the order in which they are made."""
    return ids.min() == 0 and (ids.max() > len(ids) or len(ids) == 1)


def _is_matlab(ids: Floats) -> bool:
    """The same from 1. Only then does the last cluster but one have the number 2n−2."""
    return ids.min() == 1 and ids.max() == ids.size


def _is_r(ids: Floats) -> bool:
    """The points are −1, −2…, and the first step can only merge two of them."""
    return bool((ids[0] < 0).all())


def _is_spss(ids: Floats) -> bool:
    """A merged cluster keeps the number of one of its two parts, and the other is never seen again."""
    return ids.min() in (0, 1) and children_by_survivor((ids - ids.min()).tolist()) is not None


def children_by_survivor(rows: list[list[Any]]) -> Floats | None:
    """`rows` hold points, each of which stands for its cluster. None if they cannot."""
    n = len(rows) + 1
    last_rows = {point: row for row, pair in enumerate(rows) for point in pair}
    if last_rows.keys() != set(range(n)):
        return None
    clusters, children = {point: point for point in last_rows}, []
    for row, (a, b) in enumerate(rows):
        if a == b or min(last_rows[a], last_rows[b]) > row or (last_rows[a] == last_rows[b] == row < n - 2):
            return None
        children.append([clusters[a], clusters[b]])
        clusters[a] = clusters[b] = n + row
    return np.array(children, dtype=float)


def _from_r(ids: Floats) -> Floats:
    n = len(ids) + 1
    return _checked(ids, np.where(ids < 0, -ids - 1, ids + n - 1), (ids == 0) | (ids < -n))


def _from_spss(ids: Floats) -> Floats:
    children = children_by_survivor((ids - min(ids.min(), 1)).tolist())
    if children is None:
        raise Malformed("each step must retire the number of one of its two clusters, and of only one")
    return children


def _checked(ids: Floats, children: Floats, is_unknown: Booleans | bool = False) -> Floats:
    """A witness keeps the file's own number."""
    n = len(ids) + 1
    is_not_made = (ids % 1 != 0) | (children < 0) | (children >= np.arange(n, 2 * n - 1)[:, None])
    if at := first(is_not_made | is_unknown):
        raise Malformed(
            "step {step} merges cluster {id}, which does not exist by then", step=at[0] + 1, id=ids[at]
        )
    is_repeated = np.ones(ids.size, dtype=bool)
    is_repeated[np.unique(ids, return_index=True)[1]] = False
    if at := first(is_repeated.reshape(-1, 2)):
        raise Malformed("step {step} merges cluster {id} a second time", step=at[0] + 1, id=ids[at])
    return children


NUMBERINGS = {
    "scipy": Numbering(
        Sentence("numbered as SciPy and scikit-learn do"),
        _is_scipy,
        lambda ids: _checked(ids, ids),
        lambda _: 0,
    ),
    "matlab": Numbering(
        Sentence("numbered from 1"), _is_matlab, lambda ids: _checked(ids, ids - 1), lambda _: 1
    ),
    "r": Numbering(Sentence("numbered as R does"), _is_r, _from_r, lambda _: 1),
    "spss": Numbering(
        Sentence("a cluster keeps the number of one of its points, as in SPSS"),
        _is_spss,
        _from_spss,
        lambda ids: int(ids.min() > 0),
    ),
}
