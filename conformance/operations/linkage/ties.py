"""The rule of a lab in which a tie goes to the pair of clusters with the least numbers."""

from collections.abc import Mapping, Sequence
from itertools import combinations

import numpy as np

from ....spec import Verdict
from ....spec.core.arrays import Floats
from ....spec.core.wording import Group
from ...cases import Case
from ..core.variants import FIRST

WITHOUT_ROUNDING = {"single": np.min, "complete": np.max}  # any other method may round a tie apart


def first_pair(clusters: Mapping[int, Sequence[int]], chosen: tuple[int, int], case: Case) -> Verdict:
    """No pair that surely ties with the chosen one comes before it."""
    assert case.space
    table, rule = case.space.table, WITHOUT_ROUNDING.get(str(case.method))

    def exact_value(pair: tuple[int, int]) -> float:
        across = table[np.ix_(clusters[pair[0]], clusters[pair[1]])]
        if rule:
            return rule(across)
        return across.item() if across.size == 1 and "weights" not in case.arguments else np.nan

    chosen = min(chosen), max(chosen)
    for pair in combinations(sorted(clusters), 2):
        if pair < chosen and exact_value(pair) == exact_value(chosen):
            return FIRST.fails(
                "{a} and {b} are chosen, but {c} and {d} are as close, and come first",
                wrong=tuple(Group(clusters[each]) for each in chosen),
                better=tuple(Group(clusters[each]) for each in pair),
            )
    return FIRST.holds()


def first_pairs(merges: Floats, case: Case, verdict: Verdict) -> Verdict:
    clusters = {point: [point] for point in range(case.size)}
    for new, (a, b) in enumerate(merges[:, :2].astype(int).tolist(), start=case.size):
        if (step := first_pair(clusters, (a, b), case)).failed:
            return step
        clusters[new] = clusters.pop(a) + clusters.pop(b)
    return FIRST.holds()
