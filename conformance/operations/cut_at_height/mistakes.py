"""Other numbers of merges."""

from collections.abc import Callable

import numpy as np

from ....spec.core.arrays import Floats, Integers
from ....spec.core.wording import Sentence
from ....spec.tree import read_tree
from ..core.mistakes import Pattern, same_clusters


def _makes(count: Callable[[int, Floats, float], int]) -> Callable[..., bool]:
    """`count` takes the right number of merges, the table and the height."""

    def test(answer: Integers, merges: Floats, height: float) -> bool:
        tree, heights = read_tree(merges), merges[:, 2]
        rights = int((heights <= height).sum()), int((heights < height).sum())
        counts = np.clip([count(right, merges, height) for right in rights], 0, len(merges))
        return any(same_clusters(answer, tree.labels(tree.n - made)) for made in counts)

    return test


MISTAKES = (
    Pattern(Sentence("it also makes the first merge above the height"), _makes(lambda right, *_: right + 1)),
    Pattern(Sentence("it leaves out the last merge below the height"), _makes(lambda right, *_: right - 1)),
    Pattern(
        Sentence("it never makes the last merge, even when that is below the height"),
        _makes(lambda right, merges, _: min(right, len(merges) - 1)),
    ),
    Pattern(
        Sentence("it makes as many merges as there are above the height, not below it"),
        _makes(lambda right, merges, _: len(merges) - right),
    ),
    Pattern(
        Sentence("it takes the height for a part of the largest height"),
        _makes(lambda _, merges, height: int((merges[:, 2] <= height * merges[-1, 2]).sum())),
    ),
)
