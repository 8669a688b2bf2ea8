"""Other formulas for the center of a cluster, the course's printed one among them."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ....spec.core.arrays import Floats, Integers
from ....spec.core.space import Space
from ....spec.core.wording import Sentence
from ..core.mistakes import Formula, Slip

Center = Callable[[Floats, Floats], Floats]  # from a cluster's points and their weights


UNDIVIDED = Sentence("it takes Σ P(x)·x as printed, without dividing by the cluster's weight (erratum E1)")
CENTERS: list[tuple[Sentence, Center]] = [
    (UNDIVIDED, lambda x, p: p @ x),
    (Sentence("it takes the median of each cluster, not its mean"), lambda x, p: np.median(x, axis=0)),
    (Sentence("it sums the points of a cluster without dividing"), lambda x, p: x.sum(axis=0)),
    (
        Sentence("it divides the weighted sum by the cluster's size, not by its weight"),
        lambda x, p: p @ x / len(x),
    ),
    (Sentence("it divides by one more than the cluster's size"), lambda x, p: x.sum(axis=0) / (len(x) + 1)),
    (
        Sentence("it divides by the number of columns, not by the cluster's size"),
        lambda x, p: x.sum(axis=0) / x.shape[1],
    ),
    (
        Sentence("it takes the middle of each cluster's range, not its mean"),
        lambda x, p: (x.min(axis=0) + x.max(axis=0)) / 2,
    ),
    (
        Sentence("it averages all the coordinates together, as `mean` does with no axis"),
        lambda x, p: np.full(x.shape[1], x.mean()),
    ),
    (Sentence("it takes the first point of each cluster for its center"), lambda x, p: x[0]),
    (Sentence("it takes the last point of each cluster for its center"), lambda x, p: x[-1]),
    (
        Sentence("its sum keeps only the last point of each cluster, as `sums[labels] += points` does"),
        lambda x, p: x[-1] / len(x),
    ),
]


def centers_by(center: Center, space: Space, labels: Integers) -> Floats:
    """One row for each label that is used."""
    clusters = [labels == label for label in np.unique(labels)]
    return np.array([center(space.data[each], space.weights[each]) for each in clusters])


def mean(x: Floats, p: Floats) -> Floats:
    return p @ x / p.sum()


def _with_last_center(raw: Any, space: Space, labels: Integers) -> list[Any]:
    return [*raw, centers_by(mean, space, labels)[-1]]


def _by_label(answer: Floats, labels: Integers) -> Floats:
    first_places = np.unique(labels, return_index=True)[1]
    return answer[np.argsort(np.argsort(first_places))]


MISTAKES = (
    Slip(Sentence("its rows follow the order in which the clusters appear, not their labels"), _by_label),
    Slip(Sentence("it leaves out the last cluster"), _with_last_center, kind="definition"),
    *(
        Formula(said, lambda space, labels, center=center: centers_by(center, space, labels))
        for said, center in CENTERS
    ),
)
