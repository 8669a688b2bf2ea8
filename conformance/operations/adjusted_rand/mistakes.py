"""Other scores from the same counts of pairs."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ....spec.core.arrays import Integers
from ....spec.core.wording import Sentence
from ..core.mistakes import Formula


class Counts(NamedTuple):
    """Of the pairs: those together in both partitions, in the first, in the second, and all."""

    both: float
    first: float
    second: float
    pairs: float

    @property
    def expected(self) -> float:
        return self.first * self.second / self.pairs

    def adjusted(self, expected: float | None = None, most: float | None = None) -> float:
        expected = self.expected if expected is None else expected
        return (self.both - expected) / (
            ((self.first + self.second) / 2 if most is None else most) - expected
        )


def _score(
    score: Callable[[Counts], float], pairs: Callable[[int], float] = lambda size: math.comb(size, 2)
) -> Callable[[Integers], float]:
    def index(labelings: Integers) -> float:
        groupings = labelings, labelings[:1], labelings[1:], 0 * labelings
        sizes = (np.unique(rows, axis=1, return_counts=True)[1].tolist() for rows in groupings)
        return score(Counts(*(sum(map(pairs, each)) for each in sizes)))

    return index


MISTAKES = (
    Formula(
        Sentence("that is the plain Rand index: it does not adjust for chance"),
        _score(lambda counts: 1 - (counts.first + counts.second - 2 * counts.both) / counts.pairs),
    ),
    Formula(
        Sentence("it counts the pairs of a cluster as size², not as size·(size − 1)/2"),
        _score(Counts.adjusted, pairs=lambda size: size**2),
    ),
    Formula(
        Sentence("for the most pairs, it takes the larger of the two counts, not their mean"),
        _score(lambda counts: counts.adjusted(most=max(counts.first, counts.second))),
    ),
    Formula(
        Sentence("for the most pairs, it takes the sum of the two counts, not their mean"),
        _score(lambda counts: counts.adjusted(most=counts.first + counts.second)),
    ),
    Formula(
        Sentence("it rounds the expected number of pairs down to a whole number"),
        _score(lambda counts: counts.adjusted(expected=math.floor(counts.expected))),
    ),
    Formula(
        Sentence("it returns 0 where the index is negative"),
        _score(lambda counts: max(0.0, counts.adjusted())),
    ),
    Formula(
        Sentence("it compares the labels themselves, though their names do not matter"),
        lambda labelings: np.mean(labelings[0] == labelings[1]),
    ),
)
