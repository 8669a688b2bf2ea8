"""The numbers that a lab promises to its students, and how an input is brought among them."""

import math
from typing import Any, NamedTuple

import numpy as np

from ....spec.core.arrays import Floats
from ...cases import Case
from ...cases.edits import with_coordinates, with_lengths

ROOM_TO_ROUND = 30  # the extent at which whole numbers still tell a cloud's points apart


class Values(NamedTuple):
    """They bound the coordinates, or else the dissimilarities between different points."""

    low: float = -math.inf
    high: float = math.inf
    whole: bool = False
    distinct: bool = False

    def allow(self, case: Case) -> bool:
        if self == Values():
            return True
        numbers = _numbers(case)
        is_inside = bool(((self.low <= numbers) & (numbers <= self.high)).all())
        is_whole = not (numbers % 1).any()
        return is_inside and (is_whole or not self.whole) and not (self.distinct and case.has_duplicates)

    def fitted(self, case: Case) -> Case:
        """Scaled, moved and rounded, each only if it has to be."""
        if self.allow(case) or not (numbers := _numbers(case)).size:
            return case
        extent = wanted = float(np.ptp(numbers))
        if self.whole and (numbers % 1).any():
            wanted = max(wanted, ROOM_TO_ROUND)
        factor = min(wanted, self.high - self.low) / extent if extent else 1.0
        shift = max(self.low - factor * numbers.min(), 0) + min(self.high - factor * numbers.max(), 0)

        def inside(values: Floats) -> Floats:
            return np.clip(np.rint(values + shift) if self.whole else values + shift, self.low, self.high)

        case = with_coordinates(with_lengths(case, lambda lengths: lengths * factor), inside)
        if (table := _table(case)) is not None:
            return case.having(dissimilarity=np.where(np.eye(len(table)), 0.0, inside(table)))
        return case


def _table(case: Case) -> Any:
    return case.arguments.get("dissimilarity")


def _numbers(case: Case) -> Floats:
    if (table := _table(case)) is not None:
        return table[np.triu_indices(len(table), 1)]
    return np.concatenate([[], *(rows.ravel() for each, rows in case.given() if each.is_coordinates)])
