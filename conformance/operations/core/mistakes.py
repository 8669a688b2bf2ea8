"""The ways to declare a mistake, and what a diagnosis returns.

Each function given here names what it wants, as an engine does: any argument of the operation, the `space` of
the points, the `answer` as its shape reads it, the `raw` answer, or all that was `seen`. It returns None
where it has nothing to say. An input that lacks one of the names is passed over.

    Formula(Sentence("it does not divide"), lambda points: points.sum(axis=0))
"""

import inspect
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from ....spec import Clause, Verdict
from ....spec.core.answers import Malformed
from ....spec.core.conventions import Conventions
from ....spec.core.wording import Sentence
from ...cases import Case

if TYPE_CHECKING:
    from ...diagnosis.evidence import Evidence

Kind = Literal[
    "presentation",  # one repair makes every answer valid
    "definition",  # it does the job, but for one proven thing
    "condition",  # it is right unless the input has some property
    "no-work",  # it does none of the job
    "unrepeatable",  # the same input does not get the same answer
    "observation",  # no cause is proven, but its wrong answers have something in common
    "unexplained",  # only where it departs from the definition is known
]
CLOSE = 1e-6  # of the largest value, between two computations of one formula


@dataclass(frozen=True)
class Diagnosis:
    sentence: Sentence
    kind: Kind = "definition"
    _: KW_ONLY
    decimals: int | None = None  # to which its values are rounded or cut
    infinity: float | None = None  # the finite number that stands for it
    iterations: int | None = None  # after which it stops
    conditions: tuple[str, ...] = ()  # the names of those under which it fails
    repeats: bool = True  # the same input gets the same answer
    declaration: Conventions | None = None  # under which its wrong answers would not fail


@dataclass(frozen=True, eq=False)
class Seen:
    """One answer to one input."""

    case: Case
    raw: Any
    answer: Any  # None if its shape cannot read it
    verdict: Verdict
    declared: Conventions = field(default_factory=dict)
    first_label: int = 0

    def judged(self, raw: Any = None, **changes: Any) -> Verdict:
        """The verdict on another answer, or on this answer to another question. None removes an argument."""
        arguments = self.case.having(**changes).arguments
        return self.case.operation.judge(self.raw if raw is None else raw, arguments, self.declared).verdict

    @cached_property
    def broken(self) -> set[Clause]:
        return {part.clause for part in self.verdict.parts if part.clause and part.failed}

    def given_to(self, function: Callable[..., Any]) -> Any:
        offered = self.case.arguments | {"seen": self, "raw": self.raw, "answer": self.answer}
        offered |= {"space": self.case.space} if self.case.space else {}
        wanted = inspect.signature(function).parameters
        if any(name not in offered and each.default is each.empty for name, each in wanted.items()):
            return None
        if "answer" in wanted and not self.verdict.is_readable:
            raise ValueError("the answer cannot be read")
        return function(**{name: offered[name] for name in wanted if name in offered})


@dataclass(frozen=True)
class Pattern:
    """A mistake that shows in each answer. The function says whether an answer has the pattern.

    It is asked about ordinary inputs only: no two distances tie, and no scale is extreme.
    """

    sentence: Sentence
    function: Callable[..., Any]
    _: KW_ONLY
    kind: Kind = "definition"
    methods: tuple[str, ...] | None = None  # in which it can be made, if not in all

    def fits(self, seen: Seen) -> bool | None:
        if self.methods is not None and seen.case.method not in self.methods:
            return False
        try:
            result = seen.given_to(self.function)
            return None if result is None else bool(self._agrees(result, seen))
        except (Malformed, ValueError, TypeError, LookupError, ArithmeticError):
            return False  # the answer has not even the shape that this mistake gives

    def _agrees(self, result: Any, seen: Seen) -> Any:
        return result


class Formula(Pattern):
    """The function makes the mistake, and so gives the same answers as the engine."""

    def _agrees(self, result: Any, seen: Seen) -> bool:
        predicted = seen.case.operation.answer.read(result, seen.case)
        return are_alike(seen.answer, predicted) and not (seen.verdict.failed and seen.judged(result))


class Misreading(Pattern):
    """The answers are right, but to another question. The function gives the arguments that differ in it."""

    def _agrees(self, result: dict[str, Any], seen: Seen) -> Verdict:
        return seen.judged(**result)


@dataclass(frozen=True)
class Slip(Pattern):
    """The function repairs an answer, which is then right."""

    kind: Kind = field(default="presentation", kw_only=True)

    def _agrees(self, result: Any, seen: Seen) -> Verdict:
        return seen.judged(result)


@dataclass(frozen=True)
class Symptom(Pattern):
    """No cause, but something true of every wrong answer, on ordinary inputs or not."""

    kind: Kind = field(default="observation", kw_only=True)
    aimed: Callable[[Case], Case] | None = field(default=None, kw_only=True)  # makes an input to refute it


@dataclass(frozen=True)
class Condition:
    """A property of the input, without which the engine is right."""

    name: str
    words: Sentence  # that follow "it is right unless"
    is_present: Callable[[Case], Any]  # None where that cannot be told
    removed: Callable[[Case], Case] | None = None  # the nearest input without it
    _: KW_ONLY
    heightened: Callable[[Case], Case] | None = None  # the input with more of it, which must fail too
    rate: float = 0.5  # the least share of failures where it is present, if it cannot be removed


@dataclass(frozen=True)
class Experiment:
    """A search that asks the engine its own questions."""

    run: Callable[["Evidence"], Diagnosis | None]


Mistake = Pattern | Condition | Experiment


def are_alike(got: Any, expected: Any) -> bool:
    """Equal, but for the last digits of real numbers."""
    if isinstance(got, np.ndarray) or isinstance(expected, np.ndarray | float):
        got, expected = np.asarray(got), np.asarray(expected)
        if got.shape != expected.shape or got.dtype.kind not in "iuf":
            return False
        margin = CLOSE * np.abs(expected[np.isfinite(expected)]).max(initial=0)
        return np.allclose(got, expected, rtol=0, atol=margin, equal_nan=True)
    if isinstance(got, list | tuple) and isinstance(expected, list | tuple):
        return len(got) == len(expected) and all(map(are_alike, got, expected))
    return got == expected


def same_clusters(got: Any, expected: Any) -> bool:
    return np.array_equal(np.equal.outer(got, got), np.equal.outer(expected, expected))


def only_breaks(*clauses: Clause) -> Callable[[Seen], bool]:
    """For a symptom: no clause fails but these, and precision."""
    return lambda seen: all(clause in clauses or clause.is_precision for clause in seen.broken)
