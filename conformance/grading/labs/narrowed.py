"""An operation as one question asks it: a part of its answer, or with a rule for ties."""

from collections.abc import Callable
from dataclasses import dataclass, fields
from functools import cache, cached_property
from typing import Any

from ....spec import Verdict
from ....spec.core.conventions import Conventions
from ...cases import Case
from ...operations import Operation
from ...operations.core.registry import operation_named
from ...operations.core.variants import FIRST, Part, has_exact_ties


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Narrowed(Operation):
    part: Part
    has_tie_rule: bool

    @cached_property
    def reference(self) -> Callable[..., Any] | None:
        whole = operation_named(self.name).reference
        return whole and (lambda **arguments: self.part.of(whole(**arguments)))

    def __reduce__(self) -> tuple[Any, ...]:
        return narrowed, (self.name, self.part.names, self.has_tie_rule)


@cache
def narrowed(name: str, parts: tuple[str, ...], has_tie_rule: bool) -> Operation:
    whole = operation_named(name)
    part = next((each for each in whole.parts if each.names == parts), Part(()))
    if not part.changes and not has_tie_rule:
        return whole
    kept = {each.name: getattr(whole, each.name) for each in fields(Operation)} | part.changes
    if has_tie_rule:
        kept |= {
            "check": _with_tie_rule(whole, kept["check"]),
            "clauses": (*kept["clauses"], FIRST),
            "marked": (*kept["marked"], FIRST),
        }
    return Narrowed(**kept, part=part, has_tie_rule=has_tie_rule)


def _with_tie_rule(operation: Operation, check: Callable[..., Verdict]) -> Callable[..., Verdict]:
    def checked(answer: Any, conventions: Conventions, **arguments: Any) -> Verdict:
        verdict, case = check(answer, **arguments, conventions=conventions), Case("", operation, arguments)
        if verdict and operation.first_on_ties and has_exact_ties(case):
            return Verdict.of([verdict, operation.first_on_ties(answer, case, verdict)])
        return verdict

    return checked
