"""Merges as programs write them: each cluster by a number.

Each numbering has a mark by which it is known, and turns the file's numbers into SciPy's.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ....spec.core.answers import Malformed
from ....spec.core.arrays import Booleans, Floats, first
from ....spec.core.wording import Sentence
from .by_survivors import children_by_survivor
from .record import Merges
from .rows import MergeRows, require_count


class Numbering(NamedTuple):
    layout: Sentence
    is_used: Callable[[Floats], bool]
    children: Callable[[Floats], Floats]
    first_point: Callable[[Floats], int]


def read_numbered(rows: MergeRows, name: str, is_chosen: bool) -> Merges | None:
    """`name` is one of the `NUMBERINGS`. If the user has chosen it, the file need not have its mark."""
    if not rows.are_pairs or not (is_chosen or _holds_numbers(rows)):
        return None
    numbering, ids = NUMBERINGS[name], rows.table.numbers(rows.columns.clusters)
    if not (is_chosen or numbering.is_used(ids)):
        return None
    if name == "r":  # which gives no sizes
        rows = replace(rows, columns=rows.columns._replace(size=None))
    reading, heights = rows.described(numbering.layout, name, numbering.first_point(ids)), rows.heights()
    try:
        require_count(rows.data, rows.count)
        merges = reading.holding(numbering.children(ids), heights)
        rows.require_sizes(merges.table[:, 3])
    except Malformed as malformed:
        return replace(reading, fault=malformed.witness)
    return replace(merges, has_sizes=rows.columns.size is not None)


def _holds_numbers(rows: MergeRows) -> bool:
    """Whole numbers, but for a slip here and there. A list such as 1+2 is no slip."""
    clusters = rows.table.body.part(columns=rows.columns.clusters)
    has_lists = any(set(str(word)) & set("{([+/ ") for word in clusters.cells[~clusters.is_number])
    return bool((clusters.values % 1 == 0).mean() >= 0.8) and not has_lists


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
