"""Other choices of a medoid."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ....spec.beyond.kmedoids import BEST, NEAREST, NO_SWAP, Medoids
from ....spec.core.arrays import Floats, Integers, norms
from ....spec.core.space import Space
from ....spec.core.wording import Sentence
from ..core.mistakes import Pattern, Seen, Slip, Symptom, only_breaks

Cost = Callable[[Space, Integers], Floats]  # of each member of a cluster, as its medoid


def _minimizes(cost: Cost) -> Callable[..., bool]:
    def test(answer: Medoids, space: Space, seen: Seen) -> bool:
        for medoid in answer.medoids:
            members = np.flatnonzero(answer.labels == answer.labels[medoid])
            costs = cost(space, members)
            if costs[members == medoid][0] > costs.min() + 1e-9 * np.abs(costs).max():
                return False
        return NEAREST not in seen.broken

    return test


def _to_the_mean(answer: Medoids, points: Floats, space: Space, seen: Seen) -> bool:
    return _minimizes(lambda _, members: norms(points[members] - points[members].mean(axis=0)))(
        answer, space, seen
    )


def _as_indices(raw: Any, points: Floats) -> Any:
    is_there = (np.reshape(raw[0], (-1, 1, points.shape[1])) == points).all(axis=2)
    return (is_there.argmax(axis=1), raw[1]) if is_there.any(axis=1).all() else raw


MISTAKES = (
    Slip(Sentence("it returns (labels, medoids), in that order"), lambda raw: raw[::-1]),
    Slip(Sentence("it returns the coordinates of the medoids, not their indices"), _as_indices),
    Pattern(Sentence("it takes the point nearest to the mean of a cluster for its medoid"), _to_the_mean),
    Pattern(
        Sentence("it chooses a medoid by its largest distance to the cluster, not by the sum"),
        _minimizes(lambda space, members: space.between(members, members).max(axis=1)),
    ),
    Pattern(
        Sentence("it chooses a medoid by its distances to all the points, not only to its cluster"),
        _minimizes(lambda space, members: space.table[members].sum(axis=1)),
    ),
    Symptom(
        Sentence("its labels are right for its medoids, but a medoid could still move"),
        only_breaks(BEST, NO_SWAP),
    ),
    Symptom(
        Sentence("its medoids are right for its clusters, but a point could still change cluster"),
        only_breaks(NEAREST, NO_SWAP),
    ),
)
