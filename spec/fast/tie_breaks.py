"""The ways to break the ties of an assignment, without repeating those that only swap equal points."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations_with_replacement, islice, product

import numpy as np

from ..core.arrays import Booleans, Integers
from ..core.space import Space


def assignments(
    space: Space, nearest: Booleans, most: int, hint: Integers | None, splits_equal_points: bool
) -> Iterator[Integers]:
    """Ways to give each point one of its nearest centers: all of them, unless there are more than `most`."""
    labels = nearest.argmax(axis=1)
    twins: dict[tuple[bytes, float], list[int]] = {}
    for x in np.flatnonzero(nearest.sum(axis=1) > 1).tolist():
        twins.setdefault((space.data[x].tobytes(), space.weights[x]), []).append(x)
    if twins and hint is not None:  # the usual rules come first, as they spare the search
        yield labels
        yield nearest.shape[1] - 1 - nearest[:, ::-1].argmax(axis=1)
        yield np.where(nearest[np.arange(space.n), hint], hint, labels)

    def ways(group: list[int]) -> Iterator[tuple[int, ...]]:
        choices = np.flatnonzero(nearest[group[0]]).tolist()
        if splits_equal_points:
            return islice(combinations_with_replacement(choices, len(group)), most)
        return ((choice,) * len(group) for choice in choices)

    tied = [x for group in twins.values() for x in group]
    for choice in product(*map(ways, twins.values())):
        labels = labels.copy()
        labels[tied] = [label for group in choice for label in group]
        yield labels


def same_clusters(space: Space, labels: Integers, others: Integers) -> bool:
    """Are these equal up to the names of the clusters, and to swaps of equal points?"""
    sizes, other_sizes = (
        np.sort(counts[counts > 0]) for counts in (np.bincount(labels), np.bincount(others))
    )
    if not np.array_equal(sizes, other_sizes):
        return False
    if len(np.unique(labels * (others.max() + 1) + others)) == len(sizes):
        return True
    return _contents(space, labels) == _contents(space, others)


def _contents(space: Space, labels: Integers) -> Counter[bytes]:
    rows = np.column_stack([space.data, space.weights])
    order = np.lexsort(rows.T)
    return Counter(rows[order][labels[order] == label].tobytes() for label in np.unique(labels))
