"""A partition as a file gives it."""

from dataclasses import dataclass
from typing import Self

from ..choosing import Reading

NOISE_LABEL = "-1"


@dataclass(frozen=True, kw_only=True)
class Labels(Reading):
    labels: list[str]  # in the order of the data
    coordinate: str | None = None  # the column of the data that holds these very labels

    def agrees_with(self, other: Self) -> bool:
        pairs = set(zip(self.labels, other.labels, strict=True))
        return len(pairs) == len(set(self.labels)) == len(set(other.labels))
