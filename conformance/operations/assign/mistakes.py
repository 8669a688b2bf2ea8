"""Other ways to choose a center. k-means makes the same."""

from collections.abc import Callable

import numpy as np

from ....spec.core.arrays import Floats, Integers
from ....spec.core.wording import Sentence
from ..core.mistakes import Kind, Pattern, Seen
from ..core.other_distances import OTHER_DISTANCES, SIGNED, Distance, table_of


def _without(center: int) -> Distance:
    def distance(x: Floats, y: Floats, right: Callable[..., Floats]) -> Floats:
        table = right(x, y)
        table[:, center] = np.inf
        return table

    return distance


def _beats_the_one_before(x: Floats, y: Floats, right: Callable[..., Floats], first: bool) -> Floats:
    """Least at the last center that is nearer than the first one, or than the one before it."""
    table = right(x, y)
    bar = table[:, :1] if first else np.roll(table, 1, axis=1)
    wins = (table < bar) | (np.arange(table.shape[1]) == 0)
    return np.where(wins, -np.arange(table.shape[1]), 1.0)


STALE_BEST = Sentence("it does not keep the least distance so far, and compares each center with another one")
CHOICES: list[tuple[Sentence, Distance, Kind]] = [
    (Sentence("it takes the farthest center, not the nearest"), lambda x, y, right: -right(x, y), "no-work"),
    # With signs, one center is the nearest to every point.
    *((said, distance, "no-work" if said is SIGNED else "definition") for said, distance in OTHER_DISTANCES),
    (
        Sentence("it takes the largest dot product, and forgets the centers' own lengths"),
        lambda x, y, right: -(x * y).sum(axis=-1),
        "definition",
    ),
    (
        Sentence("it expands the squared distance as |x|² − x·y + |y|², without the factor 2"),
        lambda x, y, right: (x**2 - x * y + y**2).sum(axis=-1),
        "definition",
    ),
    (Sentence("it never chooses the last center"), _without(-1), "definition"),
    (Sentence("it never chooses the first center"), _without(0), "definition"),
    (STALE_BEST, lambda *given: _beats_the_one_before(*given, first=True), "definition"),
    (STALE_BEST, lambda *given: _beats_the_one_before(*given, first=False), "definition"),
]


def are_least(table: Floats, labels: Integers) -> bool:
    """Each row's label is the column of one of its least entries."""
    chosen, least = table[np.arange(len(table)), labels], table.min(axis=1)
    return bool(labels.min() >= 0 and np.isclose(chosen, least, rtol=1e-9, atol=0).all())


def _chooses_by(distance: Distance) -> Callable[..., bool]:
    def test(
        answer: Integers, seen: Seen, points: Floats, centers: Floats, metric: str = "euclidean"
    ) -> bool:
        table = table_of(distance, points, centers, metric)
        return are_least(table, answer - min(seen.first_label, answer.min()))

    return test


def _along_the_other_axis(raw: Integers, points: Floats, centers: Floats) -> bool:
    return len(raw) == len(centers) and are_least(
        np.linalg.norm(centers[:, None] - points, axis=2), np.array(raw)
    )


MISTAKES = (
    *(Pattern(said, _chooses_by(distance), kind=kind) for said, distance, kind in CHOICES),
    Pattern(
        Sentence("it finds the nearest point to each center, not the nearest center to each point"),
        _along_the_other_axis,
    ),
)
