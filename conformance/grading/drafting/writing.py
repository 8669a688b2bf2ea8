"""From a solution to the text of its assignment, and an account of each function for the teacher."""

import json
import os
import secrets
import textwrap
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from ....reports.files import write_atomically
from ....reports.grading.record import FIXED_COLUMNS
from ....spec import InputError
from ...protocol.connection import CannotLoad
from ..assignment import MOST_QUESTIONS, SEEDS, Assignment
from ..labs.provided import with_provided
from ..labs.solution import main_file, solution_of
from ..languages.language import Function, as_comment
from ..sandbox.confinement import strongest_isolation
from ..sandbox.faults import Fault
from ..sandbox.policy import Policy
from ..sandbox.program import Program
from .bench import Bench, Keys
from .identification import Outcome, Search, title_of

MARKS = 2


def write_from_solution(
    path: Path, solution: Path, provided: Sequence[Path], language: str, say: Callable[[str], None]
) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    heading = {
        "title": path.stem,
        "language": language,
        "seed": secrets.randbelow(SEEDS),
        "solution": _relative(solution, path),
        "provided": [_relative(each, path) for each in provided],
    }
    outcomes = []
    for outcome in _outcomes(heading, path):
        say(_account(outcome))
        outcomes.append(outcome)
    if all(outcome.reason for outcome in outcomes):
        raise InputError(f"no function of {solution} is one of the operations, so nothing is written")
    write_atomically(path, "\n\n".join([_lines(heading), *map(_question, outcomes)]) + "\n")


def _relative(file: Path, assignment: Path) -> str:
    return Path(os.path.relpath(file, assignment.parent)).as_posix()


def _outcomes(heading: Keys, path: Path) -> Iterator[Outcome]:
    contents = solution_of(_assignment(heading, ["unknown"], path))
    file = main_file(contents)
    functions = [each for each in contents.functions(file) if not each.name.startswith(("_", "."))]
    if not 0 < len(functions) <= MOST_QUESTIONS:
        raise InputError(f"{file} must define from 1 to {MOST_QUESTIONS} functions, and has {len(functions)}")
    assignment = _assignment(heading, [each.name for each in functions], path)
    policy = Policy(strongest_isolation(), assignment.memory_limit)
    program = Program(assignment, with_provided(contents, assignment.files.provided), file, policy)
    try:
        program.start()
        for function in functions:
            yield _outcome(Bench(program, _column(function.name)), function, contents.code[file])
    except (CannotLoad, Fault) as error:
        raise InputError(f"{file} cannot be loaded: {getattr(error, 'why', error)}") from None
    finally:
        program.close()


def _assignment(heading: Keys, names: list[str], path: Path) -> Assignment:
    """Its questions only name the functions, for the process to load them."""
    anything = {"operation": "custom", "arguments": ["points"], "marks": MARKS}
    questions = [{"name": _column(name), "function": name, **anything} for name in names]
    return Assignment.model_validate({**heading, "question": questions}).beside(path)


def _column(function: str) -> str:
    return f"{function}()" if function in FIXED_COLUMNS else function[:80]


def _outcome(bench: Bench, function: Function, code: str) -> Outcome:
    if function.name not in bench.program.defined:
        return Outcome(function, None, "; ".join(["it cannot be loaded", *bench.program.problems[:1]]))
    try:
        return Search(bench, function, code).outcome()
    except Fault as fault:
        return Outcome(function, None, f"{fault.why}: install it, or give it with --provided")


def _account(outcome: Outcome) -> str:
    name, keys = outcome.function.name, outcome.keys
    if keys and not outcome.reason:
        remarks = [f"{argument} as {form}" for argument, form in keys["given"].items()]
        if "columns" in keys:
            remarks.append("in the plane only")
        if "values" in keys:
            remarks.append("on distinct points only")
        if "allow" in keys:
            remarks.append(f"allowed to call {', '.join(keys['allow'])}")
        return ", ".join([f"{name}: {title_of(keys)}", *remarks])
    details = textwrap.indent(outcome.counterexample, "    ")
    return f"{name}: no question, as {outcome.reason}\n{details}".rstrip()


def _question(outcome: Outcome) -> str:
    """One that is not identified is only offered, as a comment."""
    name = outcome.function.name
    keys = {
        "name": _column(name),
        **(outcome.keys or {"function": name, "operation": "manual"}),
        "marks": MARKS,
    }
    text = f"[[question]]\n{_lines(keys)}"
    if outcome.reason:
        return as_comment(f"{name}: {outcome.reason}. To ask it, check these keys:\n{text}")
    if outcome.conventions:
        required = _lines({"conventions": outcome.conventions})
        return text + "\n" + as_comment(f"Any usual convention passes. To require your own:\n{required}")
    return text


def _lines(keys: Keys) -> str:
    single = {key: value[0] for key in ("method", "returns") if len(value := keys.get(key, ())) == 1}
    return "\n".join(
        f"{key} = {_toml(value)}" for key, value in (keys | single).items() if value not in (None, [], {})
    )


def _toml(value: Any) -> str:
    if isinstance(value, dict):
        return f"{{ {', '.join(f'{key} = {_toml(each)}' for key, each in value.items())} }}"
    return (
        f"[{', '.join(map(_toml, value))}]"
        if isinstance(value, list)
        else json.dumps(value, ensure_ascii=False)
    )
