"""Other formulas for the inertias, the course's printed ones among them."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ....spec.core.arrays import Floats, Integers
from ....spec.core.space import Space
from ....spec.core.wording import Sentence
from ....spec.inertia import BETWEEN, IDENTITY, TOTAL, WITHIN, inertia_of, means
from ..core.mistakes import Pattern, Slip, Symptom, only_breaks


class Clusters:
    """What the formulas are made of, with one entry for each cluster."""

    def __init__(self, space: Space, labels: Integers) -> None:
        self.space, self.labels, self.k = space, labels, labels.max() + 1
        self.weights = np.bincount(labels, space.weights)
        self.centers = means(space.data, labels, space.weights, self.k)
        self.gaps = self.gaps_to(space.weights @ space.data)

    def gaps_to(self, point: Floats) -> Floats:
        return np.linalg.norm(self.centers - point, axis=1)

    def spreads(self, power: int = 2, order: int = 2) -> Any:
        offsets = np.linalg.norm(self.space.data - self.centers[self.labels], order, axis=1)
        return np.bincount(self.labels, self.space.weights * offsets**power)


def _entry(index: int, value: Callable[[Clusters], Any]) -> Callable[..., bool]:
    """One of the three inertias follows this formula, as a mean or as a sum."""

    def test(answer: Floats, space: Space, labels: Integers) -> bool:
        due, n = value(Clusters(space, labels)), space.n
        scaled = due * np.array([1, n, n**2, 1 / n])
        return bool(np.isclose(answer[index], scaled, rtol=1e-6, atol=1e-12 * abs(answer).max()).any())

    return test


def _mixes_sums_and_means(answer: Floats, space: Space, labels: Integers) -> bool | None:
    due = np.array(inertia_of(space, labels))
    are_means, are_sums = (np.isclose(answer, due * scale, rtol=1e-6, atol=1e-20) for scale in (1, space.n))
    return None if are_means.all() or are_sums.all() else bool((are_means | are_sums).all())


WITHINS: list[tuple[Sentence, Callable[[Clusters], Any]]] = [
    (
        Sentence("it sums unsquared distances, as the slides' tables do (erratum E9)"),
        lambda c: c.spreads(1).sum(),
    ),
    (
        Sentence("it sums absolute differences of coordinates, not squared ones"),
        lambda c: c.spreads(1, 1).sum(),
    ),
    (
        Sentence(
            "its within-cluster inertia weights each cluster twice, as the printed formula does (erratum E3)"
        ),
        lambda c: c.weights @ c.spreads(),
    ),
    *(
        (Sentence("its within-cluster inertia takes the clusters' variances without their weights"), value)
        for value in (lambda c: (c.spreads() / c.weights).sum(), lambda c: (c.spreads() / c.weights).mean())
    ),
    (
        Sentence("its within-cluster inertia measures to the mean of all the points, not of each cluster"),
        lambda c: c.spreads().sum() + c.weights @ c.gaps**2,
    ),
    (Sentence("its within-cluster inertia counts only the last cluster"), lambda c: c.spreads()[-1]),
]
BETWEENS: list[tuple[Sentence, Callable[[Clusters], Any]]] = [
    (
        Sentence(
            "its between-cluster inertia has the norm unsquared, as the printed formula does (erratum E2)"
        ),
        lambda c: c.weights @ c.gaps,
    ),
    *(
        (Sentence("its between-cluster inertia leaves out the weights of the clusters"), value)
        for value in (lambda c: (c.gaps**2).sum(), lambda c: (c.gaps**2).mean())
    ),
    (
        Sentence("its between-cluster inertia measures to the mean of the centers, not of all the points"),
        lambda c: c.weights @ c.gaps_to(c.centers.mean(axis=0)) ** 2,
    ),
    (
        Sentence("its between-cluster inertia counts only the last cluster"),
        lambda c: c.weights[-1] * c.gaps[-1] ** 2,
    ),
]
ORDER = Sentence("its inertias are not in the order (within, between, total)")

MISTAKES = (
    Slip(
        Sentence("it swaps the within-cluster and between-cluster inertias"), lambda answer: answer[[1, 0, 2]]
    ),
    Slip(Sentence("it returns the total inertia first, not last"), lambda answer: answer[[1, 2, 0]]),
    *(Slip(ORDER, lambda answer, order=order: answer[order]) for order in ([2, 1, 0], [0, 2, 1], [2, 0, 1])),
    Slip(
        Sentence("it divides by n − 1, not by n"),
        lambda answer, space: answer * (1 - 1 / space.n),
        kind="definition",
    ),
    Slip(
        Sentence("it averages over the columns, where it should add them up"),
        lambda answer, points: answer * points.shape[1],
        kind="definition",
    ),
    Pattern(Sentence("some of its three inertias are sums, and the others are means"), _mixes_sums_and_means),
    *(Pattern(said, _entry(0, value)) for said, value in WITHINS),
    *(Pattern(said, _entry(1, value)) for said, value in BETWEENS),
    Symptom(Sentence("only its within-cluster inertia is wrong"), only_breaks(WITHIN, IDENTITY)),
    Symptom(Sentence("only its between-cluster inertia is wrong"), only_breaks(BETWEEN, IDENTITY)),
    Symptom(Sentence("only its total inertia is wrong"), only_breaks(TOTAL, IDENTITY)),
)
