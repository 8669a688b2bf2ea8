"""What grading needs to know of an operation. The defaults suit most: a subclass overrides what differs."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from ....spec import Verdict
from ....spec.core.conventions import convention_named
from ....spec.core.wording import Sentence
from ...cases import Case
from ...cases.edits import restricted, with_lengths
from .answers import Numbers
from .working import Working, show_data, show_solution

if TYPE_CHECKING:
    from ...run.trial import Trial
    from .operation import Operation

LARGEST_REAL = 5000  # extent of real data, whose coordinates go from hundredths to thousands
FINEST_GAP = 1e-4  # below this, an honest `isclose` takes two numbers for equal
FEW_POINTS = 8  # among more, some two distances always nearly tie
FOR_A_NEAR_MISS = 0.6  # of the work, at most
FAR_OFF = 0.5  # of the right value: an error at which a number earns nothing


class Kind(NamedTuple):
    """What makes an input hard, or a failure excusable."""

    name: str  # as a question's `graded` lists it
    advice: Sentence


DUPLICATES = Kind("duplicates", Sentence("It goes wrong when two points coincide."))
EXTREME = Kind("extreme-scales", Sentence("It goes wrong on very large, very small or very close numbers."))
DIGITS = Kind(
    "extreme-scales", Sentence("It loses digits, as rounding or the subtraction of large squares does.")
)
DEGENERATE = Kind("tiny-sizes", Sentence("It goes wrong on two points, or on a single cluster."))
ONE_COLUMN = Kind(
    "tiny-sizes", Sentence("It goes wrong on points of one column, which R may turn into a vector.")
)


class Shelf(NamedTuple):
    """Ready-made functions of one library."""

    package: str  # with the modules inside it
    functions: str  # a regular expression for their names
    language: str = "python"


@dataclass(frozen=True, kw_only=True)
class Marking:
    usual_size: int = 40  # the most points in a question that does not say
    least_size: int = 4  # that a question may give as its most
    ready_made: tuple[Shelf, ...] = ()  # what does this job, besides the linkages and k-means of libraries
    solved_as: str | None = None  # the method of `clusterspec solve` that works one of its inputs
    repeats_until_settled: bool = False  # so that a program which meets NaN may never end

    def aimed(self, operation: "Operation", seed: int) -> Iterable[Case]:
        """The inputs of a question, besides those that are drawn from the families."""
        return operation.cases.aimed(operation, seed, 1)

    def hard_kinds(self, case: Case) -> list[Kind]:
        """What makes this input more than ordinary."""
        is_extreme = case.is_tiny or case.extent > LARGEST_REAL or case.is_offset or _has_fine_gaps(case)
        kinds = {
            DEGENERATE: case.size <= 2 or case.cluster_count == 1,
            DUPLICATES: case.has_duplicates,
            EXTREME: is_extreme,
        }
        return [kind for kind, is_so in kinds.items() if is_so]

    def reviewed(self, trials: list["Trial"]) -> list["Trial"]:
        """The same trials, with any fault that only shows when they are all seen together."""
        return trials

    def excused(self, trials: list["Trial"]) -> dict["Trial", Kind]:
        """The failures on ordinary inputs that a right program would share. Nothing is asked again."""
        return {}

    def guesses(self, case: Case) -> Iterator[Any]:
        """What is returned with no work: a constant, labels dealt in order, or an argument as it came."""
        n, k = case.size, case.cluster_count or 2
        yield from (0, 1, np.zeros((n, n)), np.zeros(n, int), np.arange(n))
        yield from (np.arange(n) % k, np.arange(n) * k // n, np.minimum(np.arange(n), k - 1))
        yield from case.arguments.values()

    def does_no_work(self, trials: list["Trial"]) -> bool:
        """From all its readable answers, to the inputs where a guess would not do."""
        return 2 * sum(map(self.is_idle, trials)) > len(trials)

    def is_idle(self, trial: "Trial") -> bool:
        """Whether a readable answer that is none of the guesses still shows that no work was done."""
        return False

    def merit(self, trial: "Trial") -> float:
        """The share of the work that an answer gets right: that of the marked clauses that hold."""
        marked = trial.case.operation.marked
        if not trial.verdict.failed:
            return 1.0
        share = sum(bool(trial.part(clause)) for clause in marked) / len(marked)
        is_numeric = isinstance(trial.case.operation.answer, Numbers) and trial.verdict.is_readable
        return max(share, FOR_A_NEAR_MISS * max(map(_nearness, _readings(trial)))) if is_numeric else share

    def decoy(self, case: Case) -> Case:
        """An input of the same shape with another answer, by which a ready-made function is misled."""
        return with_lengths(restricted(case, np.roll(np.arange(case.size), 1)), lambda lengths: 3 * lengths)

    def work(self, trial: "Trial", document: Working) -> None:
        """Work a small input by hand, for the student who got it wrong."""
        if self.solved_as:
            show_solution(trial, self.solved_as, document)
        else:
            show_data(trial, document)


def _readings(trial: "Trial") -> Iterator[Verdict]:
    """Under each convention, as answers that are never right do not show which one is meant."""
    yield trial.verdict
    for name in trial.verdict.conventions:
        for choice in convention_named(name).choices:
            yield trial.case.operation.judge(trial.reply.answer, trial.call.arguments, {name: choice}).verdict


def _nearness(verdict: Verdict) -> float:
    """Of the first wrong number. A formula with one flaw is never right, but it comes nearer than a guess."""
    if not verdict.witness:
        return 0.0
    got, required = np.ravel(verdict.witness.got), np.ravel(verdict.witness.required)
    if got.dtype.kind != "f" or got.shape != required.shape or not required.any():
        return 0.0
    return max(0.0, 1 - float(abs(got - required).max() / abs(required).max()) / FAR_OFF)


def _has_fine_gaps(case: Case) -> bool:
    """Two points nearly coincide, or two distances nearly tie."""
    if case.space is None or case.size > FEW_POINTS:
        return False
    lengths = np.unique(case.space.table)
    gaps = np.diff(lengths) / np.maximum(lengths[1:], 1)
    return bool(((gaps > 1e-12) & (gaps < FINEST_GAP)).any())
