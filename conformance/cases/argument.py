"""What the generic code may ask of an argument. Each kind overrides only what concerns it."""

from collections.abc import Callable, Iterator
from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np

from ...spec.core.arrays import Integers

if TYPE_CHECKING:
    from .case import Case

Change = Callable[[Any], Any]  # of lengths, entry by entry


@dataclass(frozen=True)
class Argument:
    """A value that is passed as it is, and stays the same when the points are dropped, scaled or moved."""

    name: str
    _: KW_ONLY
    stands_for: str | None = None  # another argument, which an engine may name instead
    is_optional: bool = False  # an engine need not name it

    dtype: ClassVar[type | None] = None  # of the array in which it is handed over, if it is one
    is_coordinates: ClassVar[bool] = False  # one point a row, in the columns of the cloud
    is_several: ClassVar[bool] = False  # a list of such arrays
    changes_the_answer: ClassVar[bool] = True

    @property
    def forms(self) -> tuple[str, ...]:
        """Those in which a lab may ask for it, the usual one first. Each language knows them by name."""
        return ("array", "lists") if self.dtype else ()

    @property
    def is_opt_in(self) -> bool:
        """Only an engine that names it gets the cases that have it."""
        return self.is_optional and self.changes_the_answer

    def typed(self, value: Any) -> Any:
        return value if self.dtype is None else np.asarray(value, dtype=self.dtype)

    def in_r(self, value: Any) -> Any:
        """Its value as a function in R expects it. R counts from 1."""
        return value

    def is_valid(self, value: Any, case: "Case") -> bool:
        return True

    def restricted(self, value: Any, kept: Integers) -> Any:
        """Its value on some of the points, in the order given."""
        return value

    def scaled(self, value: Any, change: Change) -> Any:
        """Its value once every length has been changed."""
        return value

    def on_columns(self, value: Any, kept: Integers) -> Any:
        """Its value on some of the columns of the points."""
        return value[:, kept] if self.is_coordinates else value

    def commoner(self, value: Any) -> Any:
        """Its value without what is usual among a few points, but rare in real data."""
        return value

    def drawn(self, value: Any, case: "Case") -> dict[str, Any]:
        """What a picture shows of it: some fields of the report's `Picture`."""
        return {}

    def refitted(self, case: "Case") -> Iterator["Case"]:
        """The ways to make it suit a case that has just lost some points."""
        yield case

    def simpler(self, case: "Case") -> Iterator["Case"]:
        """The cases in which it alone is simpler."""
        yield from ()

    def plainer(self, case: "Case") -> Iterator["Case"]:
        """The same, tried last: the cases in which its numbers are easier to read."""
        yield from ()

    def implied(self, case: "Case", is_required: bool) -> Any:
        """What a function that names it is sent when the case lacks it. None sends nothing."""
        return None


@dataclass(frozen=True)
class Subject(Argument):
    """The argument that a case is about: it says how many points there are, and how far apart."""

    def size(self, value: Any) -> int:
        return len(value)

    def extent(self, value: Any) -> float:
        """The largest length, roughly."""
        return 1.0

    def has_duplicates(self, value: Any) -> bool:
        return False


@dataclass(frozen=True)
class Choice(Argument):
    """The variant of an operation, such as its method. Each one has cases and results of its own."""

    values: tuple[str, ...]

    def needs_euclidean(self, value: str) -> bool:
        return False

    def takes_weights(self, value: str) -> bool:
        return True


def subsets(n: int) -> Iterator[Integers]:
    """All but a half, all but a quarter, and so on down to all but one."""
    length = n // 2
    while length:
        for start in range(0, n, length):
            yield np.delete(np.arange(n), slice(start, start + length))
        length //= 2
