"""An operation: what an engine is asked, what it answers, and how that is judged."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from ....spec import Clause, InputError, Verdict
from ....spec.core.answers import Malformed
from ....spec.core.conventions import Conventions
from ...cases import Case, Cases
from ...cases.argument import Argument, Choice
from ...cases.case import SMALL, Arguments
from .answers import AnswerShape
from .marking import Marking
from .mistakes import Mistake
from .variants import Part, Step

if TYPE_CHECKING:
    from ...run.trial import Trial

Check = Callable[..., Verdict]  # takes the answer, then the arguments and `conventions` by name


class Judged(NamedTuple):
    answer: Any  # as its shape reads it, or None if it cannot
    verdict: Verdict


@dataclass(frozen=True, kw_only=True, eq=False)
class Operation:
    """The first seven fields are needed. They have defaults so that the registry can name what is lacking."""

    name: str = ""
    summary: str = ""  # what it computes, in a line
    arguments: tuple[Argument, ...] = ()
    answer: AnswerShape = None  # pyright: ignore[reportAssignmentType]
    check: Check = None  # pyright: ignore[reportAssignmentType]
    clauses: tuple[Clause, ...] = ()  # the form first, then the definition, then what follows from it
    marked: tuple[Clause, ...] = ()  # those that define it, and so earn marks

    cases: Cases = Cases()
    marking: Marking = Marking()
    mistakes: tuple[Mistake, ...] = ()  # beyond those that follow from its arguments and its answer
    theorems: Check | None = None  # what follows from the definition, tried on small inputs to say more
    review: Callable[[Case, Verdict], Verdict] | None = None  # refiles a verdict, given the kind of case
    # Judges many answers together, and gives the trial on which to show the verdict.
    check_series: Callable[[list["Trial"], Conventions], tuple["Trial", Verdict]] | None = None
    may_refuse: Callable[[Case], bool] = lambda case: False  # by raising
    declarations: tuple[str, ...] = ()  # conventions that relax it, and so stand in the report
    largest_small: int = SMALL  # the size up to which any right program answers at once
    may_take_exponential_time: bool = False

    # The other ways in which a lab may ask for it.
    steps: tuple[Step, ...] = ()
    parts: tuple[Part, ...] = ()
    first_on_ties: Callable[[Any, Case, Verdict], Verdict] | None = None  # judges an answer that is right

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(argument.name for argument in self.arguments)

    def alternatives(self, argument: Argument) -> list[str]:
        """Its name, with those that an engine may use instead."""
        role = argument.stands_for or argument.name
        return [each.name for each in self.arguments if (each.stands_for or each.name) == role]

    @property
    def usage(self) -> str:
        """Its arguments in a line, with the optional ones in brackets."""
        roles = {" or ".join(self.alternatives(each)): each.is_optional for each in self.arguments}
        return ", ".join(f"[{role}]" if is_optional else role for role, is_optional in roles.items())

    @cached_property
    def choice(self) -> Choice | None:
        return next((argument for argument in self.arguments if isinstance(argument, Choice)), None)

    @property
    def methods(self) -> tuple[str, ...]:
        return self.choice.values if self.choice else ()

    @property
    def form(self) -> Clause:
        return self.clauses[0]

    @cached_property
    def reference(self) -> Callable[..., Any] | None:
        """A right program, where we have one. It may explain a verdict, and never decides one."""
        from ....engines import vectorized

        return getattr(vectorized, self.name) if self.name in vectorized.__all__ else None

    def judge(self, answer: Any, arguments: Arguments, conventions: Conventions) -> Judged:
        try:
            read = self.answer.read(answer, Case("", self, arguments))
            verdict = Verdict.of([self.check(read, **arguments, conventions=conventions)])
        except Malformed as malformed:
            return Judged(None, malformed.verdict(self.form))
        examined = [part.clause for part in verdict.parts]
        if strays := [clause.id for clause in examined if clause and clause.id not in self._clause_ids]:
            raise InputError(f"the check of {self.name} examines {strays[0]}, which is not among its clauses")
        return Judged(read, verdict if self.form in examined else Verdict.of([self.form.holds(), verdict]))

    @cached_property
    def _clause_ids(self) -> frozenset[str]:
        return frozenset(clause.id for clause in self.clauses)

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process finds it by name, as its functions cannot be sent."""
        from .registry import operation_named

        return operation_named, (self.name,)

    def __repr__(self) -> str:
        return f"Operation({self.name!r})"
