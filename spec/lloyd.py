"""Where Lloyd's iteration can end from given starts, under any tie-break."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations_with_replacement, islice, product

import numpy as np

from .assignment import nearest_centers
from .core.answers import read_partition
from .core.arrays import Booleans, Floats, Integers, norms
from .core.space import Space
from .core.tolerance import Tolerance
from .core.verdict import AYCARD, Clause, Verdict
from .inertia import means

LLOYD_PATH = Clause(
    "kmeans.lloyd-path",
    "From given starts, the classes are those at which assigning and averaging in turn can end, under some "
    "tie-break. Once a class can empty on the way, any fixed point will do.",
    "algorithme des k-moyennes",
    AYCARD,
)

MOST_TIE_BREAKS = 2000


def lloyd_path(
    space: Space, starts: Floats, labels: Integers, tolerance: Tolerance, threshold: float
) -> Verdict:
    """Follow every tie-break, depth first, until one meets these classes with the centers at rest."""
    k, target = len(starts), read_partition(labels, None)
    pending: list[tuple[Floats, bool]] = [(starts, False)]
    seen, budget, end = set(), MOST_TIE_BREAKS, starts
    while pending:
        centers, had_settled = pending.pop()
        nearest = nearest_centers(space, centers, tolerance)
        if not nearest[nearest.sum(axis=1) == 1].any(axis=0).all():
            return LLOYD_PATH.holds()  # every point of some class could leave it
        for rank, choice in enumerate(islice(_assignments(space, nearest, labels), budget + 2)):
            budget -= rank > 0
            moved = means(space.data, choice, space.weights, k)
            has_settled = not threshold or not tolerance.exceeds(norms(moved - centers).max(), threshold)
            if _same_classes(space, choice, target) and (has_settled or had_settled):
                return LLOYD_PATH.holds()
            if (state := (moved.tobytes(), has_settled)) not in seen:
                seen.add(state)
                pending.append((moved, has_settled))
            elif np.array_equal(moved, centers):
                end = moved
        if budget < 0:
            return LLOYD_PATH.is_undecided("there are too many tie-breaks to try them all")
    return LLOYD_PATH.fails(
        "from the starts {starts}, no tie-break ends at {got}; one ends at {end}",
        **{"starts": starts, "got": means(space.data, target, space.weights, target.max() + 1), "end": end},
    )


def _assignments(space: Space, nearest: Booleans, hint: Integers) -> Iterator[Integers]:
    """Every way to give each point a nearest center. Equal points are told apart only by their number."""
    labels = nearest.argmax(axis=1)
    twins: dict[tuple[bytes, float], list[int]] = {}
    for x in np.flatnonzero(nearest.sum(axis=1) > 1).tolist():
        twins.setdefault((space.data[x].tobytes(), space.weights[x]), []).append(x)
    if twins:  # the usual rules come first, as they spare the search
        yield labels
        yield nearest.shape[1] - 1 - nearest[:, ::-1].argmax(axis=1)
        yield np.where(nearest[np.arange(space.n), hint], hint, labels)
    ways = [
        islice(
            combinations_with_replacement(np.flatnonzero(nearest[group[0]]), len(group)), MOST_TIE_BREAKS + 2
        )
        for group in twins.values()
    ]
    tied = [x for group in twins.values() for x in group]
    for choice in product(*ways):
        labels = labels.copy()
        labels[tied] = [label for group in choice for label in group]
        yield labels


def _same_classes(space: Space, labels: Integers, target: Integers) -> bool:
    """Equal up to the names of the classes, and to swaps of equal points."""
    if len(np.unique(labels * (target.max() + 1) + target)) == labels.max() + 1 == target.max() + 1:
        return True
    if not np.array_equal(np.sort(np.bincount(labels)), np.sort(np.bincount(target))):
        return False
    return _contents(space, labels) == _contents(space, target)


def _contents(space: Space, labels: Integers) -> Counter[bytes]:
    rows = np.column_stack([space.data, space.weights])
    order = np.lexsort(rows.T)
    return Counter(rows[order][labels[order] == label].tobytes() for label in range(labels.max() + 1))
