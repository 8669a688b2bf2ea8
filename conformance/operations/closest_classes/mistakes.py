"""Other choices among the pairs of clusters."""

from collections.abc import Callable
from itertools import combinations

import numpy as np

from ....spec.class_dissimilarity import class_length
from ....spec.closest_classes import VALUE, Chosen
from ....spec.core.arrays import Integers
from ....spec.core.space import Space
from ....spec.core.wording import Sentence
from ....spec.methods import METHODS
from ..class_dissimilarity.mistakes import RULES, WITHOUT_HISTORY
from ..core.mistakes import Pattern, Symptom, are_alike, only_breaks
from ..linkage.other_rules import Rule, other_methods

Pairs = Callable[[int], list[tuple[int, int]]]  # that are looked at, among k clusters


def _all_pairs(k: int) -> list[tuple[int, int]]:
    return list(combinations(range(k), 2))


def _is_least(answer: Chosen, space: Space, labels: Integers, rule: Rule, pairs: Pairs) -> bool:
    members = [np.flatnonzero(labels == label).tolist() for label in range(labels.max() + 1)]
    values = {(a, b): float(rule(space, members[a], members[b])) for a, b in pairs(len(members))}
    pair = min(answer[:2]), max(answer[:2])
    return pair in values and are_alike(values[pair], min(values.values()))


def _by_rule(rule: Rule) -> Callable[..., bool]:
    return lambda answer, space, labels: _is_least(answer, space, labels, rule, _all_pairs)


def _among(pairs: Pairs, sign: int = 1) -> Callable[..., bool]:
    def test(answer: Chosen, space: Space, labels: Integers, method: str) -> bool:
        def rule(space: Space, a: list[int], b: list[int]) -> float:
            return sign * class_length(space, METHODS[method], np.array(a), np.array(b))

        return _is_least(answer, space, labels, rule, pairs)

    return test


MISTAKES = (
    Symptom(Sentence("it chooses the right pair, and only the dissimilarity is wrong"), only_breaks(VALUE)),
    Pattern(Sentence("it always takes the first two clusters"), _among(lambda k: [(0, 1)]), kind="no-work"),
    Pattern(Sentence("it takes the two farthest clusters"), _among(_all_pairs, sign=-1), kind="no-work"),
    *other_methods(WITHOUT_HISTORY),
    Pattern(
        Sentence("it compares each cluster only with the next one"),
        _among(lambda k: [(a, a + 1) for a in range(k - 1)]),
    ),
    Pattern(
        Sentence("it looks only at the pairs that hold the first cluster"),
        _among(lambda k: [(0, b) for b in range(1, k)]),
    ),
    Pattern(Sentence("it never looks at the last cluster"), _among(lambda k: _all_pairs(max(2, k - 1)))),
    *(Pattern(said, _by_rule(rule)) for said, rule in RULES),
)
