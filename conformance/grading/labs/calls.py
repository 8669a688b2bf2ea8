"""From an operation's arguments to the calls of a lab's function, and from what they return to its answer."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Any, NamedTuple

from ....spec.core.answers import Malformed
from ...cases import Case
from ...cases.argument import Argument
from ...cases.case import Arguments
from ...operations import Operation
from ...operations.core.variants import Step, steps_of

IGNORED, WHOLE = "_", "answer"  # in a question's `returns`


class Constant(NamedTuple):
    value: bool | int | float | str


class Given(NamedTuple):
    """One argument of one call."""

    argument: Argument
    value: Any
    form: str | None = None


@dataclass(frozen=True)
class Calls:
    operation: Operation
    arguments: Sequence[str | Constant]
    forms: dict[str, str]
    returns: tuple[str, ...]

    @cached_property
    def offered(self) -> dict[str, Argument]:
        """All that a function may take."""
        of_steps = [argument for step in steps_of(self.operation) for argument in step.arguments]
        return {argument.name: argument for argument in (*self.operation.arguments, *of_steps)}

    @cached_property
    def steps(self) -> list[Step]:
        steps = steps_of(self.operation)
        return [step for step in steps if any(each.name in self.arguments for each in step.arguments)]

    @property
    def needed(self) -> frozenset[str]:
        """The operation's own arguments, of which the calls are made."""
        replaced = {name for step in self.steps for name in step.instead_of}
        return frozenset(name for name in self.operation.names if name in replaced or name in self.arguments)

    @cached_property
    def parts(self) -> tuple[str, ...] | None:
        """Those of the answer that are returned, in the operation's order. None if there are none such."""
        named = [name for name in self.returns if name != IGNORED]
        if named == [WHOLE] or not self.returns:
            return next((step.returns for step in self.steps if step.returns), ())
        return next(
            (part.names for part in self.operation.parts if sorted(part.names) == sorted(named)), None
        )

    def fitted(self, case: Case) -> Case:
        """The very same case, if the function can be asked it."""
        for step in self.steps:
            case = step.fitted(case)
        return case

    def of(self, arguments: Arguments) -> list[list[Given]]:
        case = Case("", self.operation, arguments)
        calls = []
        for extras in product(*(step.calls(case) for step in self.steps)):
            values = arguments | {name: value for extra in extras for name, value in extra.items()}
            calls.append([self._given(each, values) for each in self.arguments])
        return calls

    def _given(self, each: str | Constant, values: Arguments) -> Given:
        if isinstance(each, Constant):
            return Given(Argument("constant"), each.value)
        argument = self.offered[each]
        return Given(argument, values[each], self.forms.get(each, next(iter(argument.forms), None)))

    def answer(self, returned: list[Any], arguments: Arguments) -> Any:
        """What is not in the form asked is left as it is, for the operation to refuse."""
        values = [self._kept(value) for value in returned]
        if joined := next((step.joined for step in self.steps if step.joined), None):
            return joined(values)
        # A table of three rows, returned by itself, looks like three parts.
        if WHOLE in self.returns and not self._is_readable(values[0], arguments):
            return returned[0] if self._is_readable(returned[0], arguments) else values[0]
        return values[0]

    def _is_readable(self, answer: Any, arguments: Arguments) -> bool:
        try:
            self.operation.answer.read(answer, Case("", self.operation, arguments))
        except Malformed:
            return False
        return True

    def _kept(self, value: Any) -> Any:
        parts = list(value.values()) if isinstance(value, dict) and WHOLE in self.returns else value
        if len(self.returns) < 2 or not isinstance(parts, list) or len(parts) != len(self.returns):
            return value
        named = dict(zip(self.returns, parts, strict=True))
        kept = [named[name] for name in ((WHOLE,) if WHOLE in named else self.parts or ())]
        return kept[0] if len(kept) == 1 else kept
