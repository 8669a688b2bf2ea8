"""What programs compute in place of the distance that was asked for."""

from collections.abc import Callable

import numpy as np

from ....spec.core.arrays import Floats
from ....spec.core.metric import metric_named
from ....spec.core.wording import Sentence

Between = Callable[[Floats, Floats], Floats]  # points along the last axis, and the other axes broadcast
Distance = Callable[[Floats, Floats, Between], Floats]  # which may build on the right one


def _named(name: str) -> Distance:
    return lambda x, y, right: metric_named(name).between(x, y)


def _of_gaps(length: Callable[[Floats], Floats]) -> Distance:
    return lambda x, y, right: length(x - y)


def _on_columns(columns: slice) -> Distance:
    def distance(x: Floats, y: Floats, right: Between) -> Floats:
        kept = np.zeros(x.shape[-1])
        kept[columns] = 1
        return right(x * kept, y * kept)

    return distance


SIGNED = Sentence("it adds up the differences of coordinates with their signs")
OTHER_DISTANCES: list[tuple[Sentence, Distance]] = [
    (Sentence("it uses the Euclidean distance, whatever the metric"), _named("euclidean")),
    (Sentence("it uses the Manhattan distance"), _named("manhattan")),
    (Sentence("it works on squared distances"), lambda x, y, right: right(x, y) ** 2),
    (Sentence("it takes the largest difference of coordinates for the distance"), _named("chebyshev")),
    (
        Sentence("it adds up the differences of coordinates before it takes their size"),
        _of_gaps(lambda gaps: abs(gaps.sum(axis=-1))),
    ),
    (SIGNED, _of_gaps(lambda gaps: gaps.sum(axis=-1))),
    (
        Sentence("it takes the root of the Manhattan distance, as when the differences are not squared"),
        _of_gaps(lambda gaps: np.sqrt(abs(gaps).sum(axis=-1))),
    ),
    (
        Sentence("its distance averages over the coordinates, where it should add them up"),
        lambda x, y, right: right(x, y) / right(np.ones(x.shape[-1]), np.zeros(x.shape[-1])),
    ),
    (
        Sentence("it compares the points' distances to the origin, not the points themselves"),
        lambda x, y, right: abs(right(x, 0 * x) - right(y, 0 * y)),
    ),
    (Sentence("its distance uses only the first column"), _on_columns(slice(1))),
    (Sentence("its distance uses only the last column"), _on_columns(slice(-1, None))),
    *(
        (Sentence("its distance uses only the first {count} columns", count=count), _on_columns(slice(count)))
        for count in (2, 3)
    ),
    (Sentence("its distance leaves out the last column"), _on_columns(slice(-1))),
    (Sentence("its distance leaves out the first column"), _on_columns(slice(1, None))),
]


def table_of(distance: Distance, rows: Floats, columns: Floats, metric: str = "euclidean") -> Floats:
    return distance(rows[:, None], columns[None], metric_named(metric).between)
