"""Other distances."""

from collections.abc import Callable

from ....spec.core.arrays import Floats
from ..core.mistakes import Formula
from ..core.other_distances import OTHER_DISTANCES, Distance, table_of


def _table(distance: Distance) -> Callable[..., Floats]:
    return lambda points, metric="euclidean": table_of(distance, points, points, metric)


MISTAKES = tuple(Formula(sentence, _table(distance)) for sentence, distance in OTHER_DISTANCES)
