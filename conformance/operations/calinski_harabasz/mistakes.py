"""Other ratios of the two inertias."""

from collections.abc import Callable

import numpy as np

from ....spec.beyond.calinski_harabasz import variance_ratio
from ....spec.core.arrays import Floats, Integers, norms
from ....spec.core.space import Space
from ....spec.core.wording import Sentence
from ....spec.inertia import inertia_of
from ..core.mistakes import Formula


def _of_inertias(ratio: Callable[[float, float, int, int], float]) -> Callable[[Space, Integers], float]:
    """`ratio` takes between, within, n and k."""

    def index(space: Space, labels: Integers) -> float:
        within, between, _ = inertia_of(space, labels)
        return ratio(between, within, space.n, int(labels.max()) + 1)

    return index


def _of_gaps(
    power: int = 2, by_size: bool = True, to_centers: bool = False
) -> Callable[[Floats, Integers], float]:
    def index(points: Floats, labels: Integers) -> float:
        sizes = np.bincount(labels)
        centers = np.array([points[labels == label].mean(axis=0) for label in range(len(sizes))])
        gaps = norms(centers - (centers if to_centers else points).mean(axis=0)) ** power
        within = (norms(points - centers[labels]) ** power).sum()
        return variance_ratio(np.sum(gaps * (sizes if by_size else 1)), within, len(points), len(sizes))

    return index


MISTAKES = (
    Formula(
        Sentence("it leaves out the degrees of freedom, k − 1 and n − k"),
        _of_inertias(lambda between, within, n, k: between / within),
    ),
    Formula(
        Sentence("it swaps the degrees of freedom, k − 1 and n − k"),
        _of_inertias(lambda between, within, n, k: between / (n - k) / (within / (k - 1))),
    ),
    Formula(
        Sentence("it divides between by k, not by k − 1"),
        _of_inertias(lambda between, within, n, k: between / k / (within / (n - k))),
    ),
    Formula(
        Sentence("it divides within by n − 1, not by n − k"),
        _of_inertias(lambda between, within, n, k: between / (k - 1) / (within / (n - 1))),
    ),
    Formula(
        Sentence("it divides within by between, not between by within"),
        _of_inertias(lambda *values: 1 / variance_ratio(*values)),
    ),
    Formula(
        Sentence("it takes the total inertia for between"),
        _of_inertias(lambda between, within, n, k: variance_ratio(between + within, within, n, k)),
    ),
    Formula(
        Sentence("in between, it does not weight each center by the size of its cluster"),
        _of_gaps(by_size=False),
    ),
    Formula(Sentence("it adds up distances, not their squares"), _of_gaps(power=1)),
    Formula(
        Sentence("it takes the mean of the centers for the mean of the points"), _of_gaps(to_centers=True)
    ),
)
