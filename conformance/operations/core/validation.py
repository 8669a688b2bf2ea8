"""An incomplete operation is refused when it is registered, and not when a student's mark depends on it."""

import inspect
from collections.abc import Iterator

from ....spec import Clause, InputError
from ...cases import Case, families
from ...cases.argument import Argument, Subject
from ...cases.suite import drawn
from .answers import AnswerShape
from .operation import Operation

NEEDED = ("name", "summary", "arguments", "answer", "check", "clauses", "marked")


def validated(operation: Operation) -> Operation:
    if not isinstance(operation, Operation):
        raise InputError(f"{operation!r} is not an Operation")
    if lacking := [field for field in NEEDED if not getattr(operation, field)]:
        raise InputError(f"the operation {operation.name!r} lacks its {' and '.join(map(repr, lacking))}")
    for problems in (_types, _clauses, _cases):
        if problem := next(problems(operation), None):
            raise InputError(f"the operation {operation.name!r} {problem}")
    return operation


def _types(operation: Operation) -> Iterator[str]:
    if not operation.name.isidentifier():
        yield "needs a name that a function can have"
    for field, kind in (("arguments", Argument), ("clauses", Clause), ("marked", Clause)):
        values = getattr(operation, field)
        if not isinstance(values, tuple | list) or not all(isinstance(each, kind) for each in values):
            yield f"needs a tuple of {kind.__name__}s as its {field!r}"
    if not isinstance(operation.answer, AnswerShape):
        yield "needs an AnswerShape as its 'answer'"
    if not any(isinstance(argument, Subject) for argument in operation.arguments):
        yield "lacks an argument that holds its data, such as POINTS"
    try:
        inspect.signature(operation.check).bind(None, **dict.fromkeys([*operation.names, "conventions"]))
    except TypeError as error:
        yield f"needs a check that takes the answer, then its arguments and 'conventions' by name: {error}"


def _clauses(operation: Operation) -> Iterator[str]:
    if not operation.form.is_form:
        yield "lacks a form_clause, which must come first among its clauses"
    for clause in operation.marked:
        if clause not in operation.clauses:
            yield f"gives marks for {clause.id}, which is not among its clauses"


def _cases(operation: Operation) -> Iterator[str]:
    if (case := _some_case(operation)) is None:
        yield "lacks cases"
        return
    for argument in operation.arguments:
        names = operation.alternatives(argument)
        if not argument.is_optional and not case.arguments.keys() & names:
            yield f"lacks cases that give {argument.name!r}: draw it in Cases(draw=...)"


def _some_case(operation: Operation) -> Case | None:
    if not operation.cases.rounds:
        return next(iter(operation.cases.aimed(operation, 0, 1)), None)
    return drawn(operation, next(iter(operation.methods), None), "first", 0, families.plane, 8)
