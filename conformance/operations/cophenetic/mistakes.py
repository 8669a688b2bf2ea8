"""Other readings of a table of merges."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ....spec.core.arrays import Floats
from ....spec.core.wording import Sentence
from ....spec.tree import read_tree
from ..core.mistakes import Formula, Misreading


def highest_below(merges: Floats) -> list[float]:
    """For each row, the largest height among its own merge and those inside it."""
    heights = [0.0] * (len(merges) + 1)
    for a, b, height, _ in merges:
        heights.append(max(height, heights[int(a)], heights[int(b)]))
    return heights[len(merges) + 1 :]


def _with_heights(heights: Callable[[Floats], Any]) -> Callable[[Floats], dict[str, Floats]]:
    return lambda merges: {"merges": np.column_stack([merges[:, :2], heights(merges), merges[:, 3]])}


def _by_one_point(merges: Floats, pick: Callable[..., int]) -> Floats:
    tree = read_tree(merges)
    table = np.zeros((tree.n, tree.n))
    for (a, b), height in zip(tree.children, tree.heights, strict=True):
        table[pick(tree.members(a)), pick(tree.members(b))] = height
    return table + table.T


MISTAKES = (
    Misreading(
        Sentence("under an inversion, it takes the largest height on the way"), _with_heights(highest_below)
    ),
    Misreading(Sentence("it sorts the heights"), _with_heights(lambda merges: np.sort(merges[:, 2]))),
    Misreading(Sentence("it reads the sizes as heights"), _with_heights(lambda merges: merges[:, 3])),
    *(
        Misreading(
            Sentence("it gives the number of the merge, not its height"),
            _with_heights(lambda merges, first=first: first + np.arange(len(merges))),
        )
        for first in (0, 1)
    ),
    Misreading(
        Sentence("each merge overwrites the pairs inside its parts, so every pair gets the last height"),
        _with_heights(lambda merges: np.full(len(merges), merges[-1, 2])),
    ),
    *(
        Formula(
            Sentence("each merge sets one pair only, not every pair across the two clusters"),
            lambda merges, pick=pick: _by_one_point(merges, pick),
        )
        for pick in (min, max)
    ),
)
