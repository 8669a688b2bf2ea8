"""Slips in the table of merges, and dendrograms that follow another rule."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np

from ....spec.core.arrays import Floats
from ....spec.core.replay import CurrentClusters
from ....spec.core.space import Space
from ....spec.core.tolerance import FLOAT64
from ....spec.core.wording import Sentence
from ....spec.linkage import CLOSEST_PAIR, HEIGHT
from ....spec.methods import METHODS
from ....spec.tree import read_tree
from ...cases import Case
from ..cophenetic.mistakes import highest_below
from ..core.mistakes import Condition, Pattern, Seen, Slip, Symptom, are_alike
from .other_rules import LARGEST, SUMMARIES, Cluster, Merge, agglomerate, agglomeration_mistakes, by_update

LATER = Sentence("its first merge is always right: it goes wrong once a cluster has several points")


def _with_sizes(raw: Any) -> list[list[float]]:
    sizes = [1] * (len(raw) + 1)
    for a, b, *_ in raw:
        sizes.append(sizes[int(a)] + sizes[int(b)])
    return [[*row[:3], size] for row, size in zip(raw, sizes[len(raw) + 1 :], strict=True)]


def _from_points(raw: Any) -> list[list[float]]:
    """Read each number as the cluster that now holds that point."""
    clusters, rows = np.arange(len(raw) + 1), []
    for new, (a, b, *rest) in enumerate(raw, start=len(raw) + 1):
        pair = clusters[[int(a), int(b)]]
        rows.append([*pair, *rest])
        clusters[np.isin(clusters, pair)] = new
    return _with_sizes(rows)


def _from_places(place_of_new: Callable[[int, int], int]) -> Callable[[Any], list[list[float]]]:
    """Read each number as a place in the list of the clusters that are left."""

    def repair(raw: Any) -> list[list[float]]:
        left, rows = list(range(len(raw) + 1)), []
        for new, (a, b, *rest) in enumerate(raw, start=len(raw) + 1):
            pair = left[int(a)], left[int(b)]
            rows.append([*pair, *rest])
            left = [each for each in left if each not in pair]
            left.insert(place_of_new(int(min(a, b)), len(left)), new)
        return _with_sizes(rows)

    return repair


def _from_later_numbers(raw: Any) -> Floats:
    rows = np.array(raw, dtype=float)
    rows[:, :2] -= rows[:, :2] > len(rows) + 1
    return rows


def _by_height(answer: Floats) -> Any:
    """The same dendrogram with its lowest merges first, and its clusters numbered accordingly."""
    n = len(answer) + 1
    order = np.argsort(highest_below(answer), kind="stable")  # rounding may put a parent below its child
    numbers = np.concatenate([np.arange(n), n + np.argsort(order)])
    return np.column_stack([numbers[answer[order, :2].astype(int)], answer[order, 2:]])


def _right_merges(space: Space, method: str) -> list[Merge] | None:
    return (
        agglomerate(space, by_update(METHODS[method], METHODS[method].update)) if space.n <= LARGEST else None
    )


def _lacks_last_merge(raw: Any, seen: Seen, space: Space, method: str) -> bool | None:
    merges = _right_merges(space, method)
    if merges is None or space.n == 2:
        return None
    left = sorted(set(range(2 * space.n - 2)) - {int(number) for row in raw for number in row[:2]})
    whole = np.array([*raw, [*left, 0, space.n]], dtype=float)
    return _same_pairs(whole, merges) and _in_proportion(whole[:-1, 2], [each.value for each in merges[:-1]])


def _same_pairs(rows: Floats, merges: list[Merge]) -> bool:
    tree = read_tree(rows)
    return all({*tree.members(new)} == {*a, *b} for new, (a, b, _) in enumerate(merges, start=tree.n))


def _in_proportion(heights: Floats, lengths: list[float]) -> bool:
    """To the lengths, to their squares or to their roots."""
    values = np.array(lengths)
    return any(are_alike(heights / heights[0], (values / values[0]) ** power) for power in (1, 2, 0.5))


def _agrees(seen: Seen, merges: list[Merge]) -> bool | None:
    """An engine may choose its pairs by one rule, and still report their true dissimilarities."""
    # The same mistake may have spoilt the sizes.
    rows = seen.answer if seen.verdict.is_readable else np.array(_with_sizes(seen.raw), dtype=float)
    if not _same_pairs(rows, merges):
        return False
    if _in_proportion(rows[:, 2], [each.value for each in merges]):
        return True
    return None if seen.verdict else seen.verdict.is_readable and _has_true_heights(seen)


def _has_true_heights(seen: Seen) -> bool:
    """The verdict covers only those that come before the first wrong pair."""
    assert seen.case.space and seen.case.method
    if HEIGHT in seen.broken:
        return False
    clusters = CurrentClusters(seen.case.space, METHODS[seen.case.method], FLOAT64)
    for a, b in read_tree(seen.answer).children.tolist():
        clusters.closer_than(a, b)
        clusters.merge(a, b)
    return _in_proportion(seen.answer[:, 2], clusters.lengths)


def _has_heights_of(summary: Callable[[Floats], Any]) -> Callable[..., bool]:
    def test(answer: Floats, seen: Seen, space: Space) -> bool:
        tree = read_tree(answer)
        across = [space.table[np.ix_(tree.members(a), tree.members(b))] for a, b in tree.children]
        return CLOSEST_PAIR not in seen.broken and are_alike(tree.heights, np.array([*map(summary, across)]))

    return test


def _forces_a_rise(answer: Floats, space: Space, method: str) -> bool | None:
    if (merges := _right_merges(space, method)) is None:
        return None
    values = np.array([merge.value for merge in merges])
    return any(
        are_alike(answer[:, 2], forced**power)
        for forced in (np.sort(values), np.maximum.accumulate(values))
        for power in (1, 2)
    )


def _merges_mutual_neighbors(answer: Floats, seen: Seen, space: Space, method: str) -> bool | None:
    if space.n > LARGEST:
        return None
    clusters = {x: Cluster(x, (x,)) for x in range(space.n)}
    value = by_update(METHODS[method], METHODS[method].update)(space, [])
    for new, numbers in enumerate(answer[:, :2].astype(int), start=space.n):
        a, b = map(clusters.pop, numbers)
        if any(min(value(a, c), value(b, c)) < value(a, b) * (1 - 1e-9) for c in clusters.values()):
            return False
        clusters[new] = Cluster(new, a.members + b.members, (a, b))
    return _has_true_heights(seen)


@lru_cache(maxsize=5000)
def _inverts(case: Case) -> bool:
    """In one right dendrogram. Under a tie, another may differ."""
    from ....engines import vectorized

    if not METHODS[str(case.method)].may_invert:
        return False
    return bool((np.diff(vectorized.linkage(**case.having(k=None).arguments)[:, 2]) < 0).any())


def _is_after_first_merge(seen: Seen) -> bool:
    steps = [part.witness.step for part in seen.verdict.parts if part.failed and part.witness]
    return steps[0] is not None and 1 not in steps


def _loses_track(raw: Any, seen: Seen) -> bool:
    """It names a cluster that does not exist, or is merged already."""
    numbers = np.array(raw, dtype=float)[:, :2]
    is_unborn = (numbers.max(axis=1) > len(numbers) + np.arange(len(numbers))).any()
    return (is_unborn or len(np.unique(numbers)) < numbers.size) and _is_after_first_merge(seen)


INVERSION = Condition("inversion", Sentence("a merge is lower than the one before it"), _inverts, rate=0.05)
PLACES = Sentence("it names a cluster by its place in a shrinking list, where row i must make cluster n + i")
COLUMNS = Sentence("its columns are not in the order (a, b, height, size)")

MISTAKES = (
    Slip(Sentence("its merges are right, but the column of sizes is not"), _with_sizes),
    Slip(
        Sentence("it names a merged cluster by one of its points, where row i must make cluster n + i"),
        _from_points,
    ),
    Slip(PLACES, _from_places(lambda first, end: first)),
    Slip(PLACES, _from_places(lambda first, end: end)),
    Slip(Sentence("it numbers the merged clusters from n + 1, not from n"), _from_later_numbers),
    *(
        Slip(COLUMNS, lambda raw, order=order: np.array(raw, dtype=float)[:, order])
        for order in ([0, 1, 3, 2], [1, 2, 0, 3], [2, 3, 0, 1], [2, 3, 1, 0], [1, 2, 3, 0])
    ),
    Slip(Sentence("its rows come in reverse order"), lambda raw: raw[::-1]),
    Slip(Sentence("its merges are right, but they are not sorted by height"), _by_height),
    Slip(
        Sentence("its heights are running sums"),
        lambda answer: np.column_stack([answer[:, :2], np.diff(answer[:, 2], prepend=0), answer[:, 3]]),
        kind="definition",
    ),
    Pattern(Sentence("it stops one merge short of the whole set"), _lacks_last_merge),
    *agglomeration_mistakes(_agrees),
    *(
        Pattern(
            Sentence("it merges the right pairs, but reports the heights of {method} linkage", method=method),
            _has_heights_of(summary),
        )
        for method, summary in SUMMARIES.items()
    ),
    Pattern(
        Sentence("it merges the right pairs, but its heights only count the steps"),
        lambda answer, seen: CLOSEST_PAIR not in seen.broken and (np.diff(answer[:, 2]) == 1).all(),
    ),
    Pattern(
        Sentence("it forces the heights to rise, where this method may rightly invert"),
        _forces_a_rise,
        methods=("centroid", "median"),
    ),
    Pattern(
        Sentence("it merges clusters that are each other's nearest, even when another pair is closer"),
        lambda seen: seen.given_to(_merges_mutual_neighbors) and (CLOSEST_PAIR in seen.broken or None),
    ),
    Pattern(
        Sentence("it merges a point with itself, as when the zeros of the diagonal are not left out"),
        lambda raw: raw[0][0] == raw[0][1] and raw[0][2] == 0 and np.any(raw),
        kind="no-work",
    ),
    INVERSION,
    Symptom(
        Sentence("it merges the right pairs: only its heights are wrong"),
        lambda answer, seen: CLOSEST_PAIR not in seen.broken,
    ),
    Symptom(Sentence("it loses track of the clusters' numbers once it has merged some"), _loses_track),
    Symptom(LATER, _is_after_first_merge),
)
