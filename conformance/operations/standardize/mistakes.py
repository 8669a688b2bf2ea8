"""Other origins and other scales."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ....spec.core.arrays import Floats
from ....spec.core.wording import Sentence
from ..core.mistakes import Formula

Statistic = Callable[[Floats], Any]


def _scaled(scaling: str, said: Sentence, origin: Statistic, *scales: Statistic) -> list[Formula]:
    def by(scale: Statistic) -> Statistic:
        return lambda points: (points - origin(points)) / scale(points) if np.all(scale(points)) else None

    return [Formula(said, by(scale), methods=(scaling,)) for scale in scales]


def _along(statistic: Callable[..., Any], axis: int | None = 0, **options: Any) -> Statistic:
    return lambda points: statistic(points, axis=axis, keepdims=True, **options)


def _both_divisors(statistic: Callable[..., Any], axis: int | None = 0) -> list[Statistic]:
    return [_along(statistic, axis, ddof=ddof) for ddof in (0, 1)]


MEAN, LEAST, RANGE = _along(np.mean), _along(np.min), _along(np.ptp)
WHOLE_TABLE = Sentence("it scales the whole table at once, not each column by itself")
ROWS = Sentence("it scales each row, not each column")

MISTAKES = (
    *_scaled(
        "z-score", Sentence("it divides by the variance, not by its root"), MEAN, *_both_divisors(np.var)
    ),
    *_scaled("z-score", Sentence("it does not subtract the mean"), np.zeros_like, *_both_divisors(np.std)),
    *_scaled("z-score", Sentence("it subtracts the mean, but does not divide"), MEAN, np.ones_like),
    *_scaled("z-score", WHOLE_TABLE, np.mean, *_both_divisors(np.std, None)),
    *_scaled("z-score", ROWS, _along(np.mean, 1), *_both_divisors(np.std, 1)),
    *_scaled("min-max", Sentence("it divides by the maximum, not by max − min"), LEAST, _along(np.max)),
    *_scaled("min-max", Sentence("it subtracts the mean, not the minimum"), MEAN, RANGE),
    *_scaled("min-max", Sentence("it does not subtract the minimum"), np.zeros_like, RANGE, _along(np.max)),
    *_scaled("min-max", WHOLE_TABLE, np.min, np.ptp),
    *_scaled("min-max", ROWS, _along(np.min, 1), _along(np.ptp, 1)),
)
