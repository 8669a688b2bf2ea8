"""One input to one operation, and the properties that tell inputs apart."""

from collections.abc import Iterator
from dataclasses import KW_ONLY, dataclass, fields, replace
from enum import Enum, auto
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from ...spec.core.space import Space
from .argument import Argument, Subject

if TYPE_CHECKING:
    from ..operations import Operation

Arguments = dict[str, Any]

SMALL = 16  # points, on which any right program answers at once


class Tag(Enum):
    """Where a case comes from. Its id is only a name."""

    EXPLORED = auto()  # drawn by Hypothesis, and so may change with its version
    RUNG = auto()  # of a ladder of sizes, and too large to print
    FLOAT32 = auto()  # its coordinates are sent as such, and so allow any engine that precision


@dataclass(frozen=True, eq=False)
class Case:
    id: str
    operation: "Operation"
    arguments: Arguments
    _: KW_ONLY
    as_table: bool = False  # for an engine that takes either points or their table
    tags: frozenset[Tag] = frozenset()
    series: str = ""  # shared by the cases whose answers are also judged together

    def having(self, **changes: Any) -> "Case":
        """The same case with other arguments; None removes one."""
        arguments = {name: value for name, value in (self.arguments | changes).items() if value is not None}
        return replace(self, arguments=arguments)

    def __getstate__(self) -> dict[str, Any]:
        """Another process is sent the fields, and works out the rest again."""
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def given(self) -> Iterator[tuple[Argument, Any]]:
        """Each argument that it has, with its value."""
        for argument in self.operation.arguments:
            if argument.name in self.arguments:
                yield argument, self.arguments[argument.name]

    @cached_property
    def _subject(self) -> tuple[Subject, Any]:
        return next((argument, value) for argument, value in self.given() if isinstance(argument, Subject))

    @cached_property
    def method(self) -> str | None:
        """The variant of the operation, if it has several."""
        return self.arguments.get(choice.name) if (choice := self.operation.choice) else None

    @cached_property
    def size(self) -> int:
        subject, value = self._subject
        return subject.size(value)

    @cached_property
    def extent(self) -> float:
        """The largest dissimilarity, roughly, or the largest height."""
        subject, value = self._subject
        return subject.extent(value)

    @cached_property
    def has_duplicates(self) -> bool:
        """Two points are at 0."""
        subject, value = self._subject
        return subject.has_duplicates(value)

    @property
    def cluster_count(self) -> int:
        """0 for an operation that is given none."""
        given = self.arguments
        return given.get("k") or len(given.get("centers", ())) or len(np.unique(given.get("labels", [])))

    @cached_property
    def space(self) -> Space | None:
        return space_of(self.arguments) if self.arguments.keys() & {"points", "dissimilarity"} else None

    @cached_property
    def distinct(self) -> int:
        return len({tuple(row) for row in self.arguments["points"].tolist()})

    @cached_property
    def is_valid(self) -> bool:
        """Whether the engine interface allows this input."""
        cases = self.operation.cases
        return (
            self.size >= cases.least_size
            and all(argument.is_valid(value, self) for argument, value in self.given())
            and cases.allows(self)
        )

    @cached_property
    def magnitude(self) -> float:
        return float(np.abs(self.arguments.get("points", self.extent)).max())

    @property
    def is_tiny(self) -> bool:
        return 0 < self.extent < 0.05

    @property
    def is_huge(self) -> bool:
        return self.extent > 500

    @property
    def remoteness(self) -> float:
        """How far the points lie from the origin, in units of their own extent."""
        return self.magnitude / (self.extent or 1)

    @property
    def is_offset(self) -> bool:
        return self.remoteness > 500

    @property
    def overflows_float32(self) -> bool:
        return self.magnitude > 2.0**55 or 0 < self.extent < 2.0**-55


def space_of(arguments: Arguments) -> Space:
    names = ("points", "dissimilarity", "metric", "weights")
    return Space(**{name: arguments[name] for name in names if name in arguments})
