"""What a report says of an engine beside its verdicts: conventions, refusals, doubts and near misses."""

import difflib
from collections.abc import Iterator

from ...reports.record import Convention
from ..operations.core.registry import operations
from ..protocol.connection import Greeting
from .examination import Examination


def on_names(greeting: Greeting, not_offered: list[str], has_broken: bool) -> Iterator[str]:
    """Functions that look like operations, and were not taken for one."""
    functions = greeting.operations
    missing = [operation for operation in operations() if operation not in functions]
    for name in functions:
        if name in not_offered:
            yield f"{name} is imported and takes other arguments, so it is taken for a helper"
        is_stranger = name not in operations() and name not in greeting.imported
        if is_stranger and (close := difflib.get_close_matches(name.lower(), missing, 1, 0.85)):
            yield f"{name} is not an operation: did you mean {close[0]}?"
    if len(missing) == len(operations()) and not has_broken:
        yield "it defines no operation; `clusterspec list` names them"


def refusals(examination: Examination) -> Iterator[str]:
    """Unsupported methods show in the results. So must the cases that a supported one turns down."""
    supported = {trial.case.method for trial in examination.trials}
    declined = {case: asked for case, asked in examination.declined.items() if case.method in supported}
    if not declined:
        return
    methods = dict.fromkeys(case.method for case in declined)
    taken = {name for t in examination.trials if t.case.method in methods for name in t.call.arguments}
    always = set.intersection(*({*call.arguments} for call in declined.values())) - taken
    which = (
        f"cases with {' and '.join(sorted(always))}"
        if always
        else f"{len(declined)} cases, such as {next(iter(declined)).id}"
    )
    where = " ".join(filter(None, (examination.operation.name, ", ".join(filter(None, methods)))))
    yield f"unsupported in {where}: {which}"


def doubts(examination: Examination) -> Iterator[str]:
    """Why some cases count neither way. One example stands for each reason."""
    examples = {}
    for trial in examination.trials:
        if trial.verdict.undecided and trial.verdict.witness:
            examples.setdefault(trial.verdict.witness.template, f"{trial.case.id}: {trial.verdict.witness}")
    return (f"undecided cases, such as {example}" for example in examples.values())


def conventions(examination: Examination) -> Iterator[Convention]:
    operation, declared = examination.operation.name, examination.declared
    relaxing = [name for name in ("max_size", *examination.operation.declarations) if name in declared[False]]
    for name in relaxing:
        yield Convention(operation=operation, name=name, value=declared[False][name], declared=True)
    for (method, weighted), followed in examination.inferred.items():
        for name, value in followed.items():
            is_repeat = weighted and examination.inferred.get((method, False), {}).get(name) == value
            if not is_repeat and name not in relaxing:
                yield Convention(
                    operation=operation,
                    method=method,
                    weighted=weighted,
                    name=name,
                    value=value,
                    declared=name in declared[weighted],
                )
