"""An assignment, as its TOML file describes it."""

import ast
import math
import re
import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    model_validator,
)

from ...reports.grading.record import FIXED_COLUMNS
from ...spec import InputError
from ...spec.core.conventions import suggestion, validated
from ...spec.core.metric import metric_named
from ..cases.arguments import METRIC
from ..operations import Operation
from ..operations.core.registry import discover, operation_named, operations
from ..run.signature import Signature
from .labs.calls import WHOLE, Calls, Constant
from .labs.custom import CUSTOM
from .labs.files import LabFiles, read_files
from .labs.narrowed import narrowed
from .labs.values import Values

HARD_INPUTS = ("duplicates", "extreme-scales", "empty-classes", "tiny-sizes")
MANUAL = "manual"
MOST_QUESTIONS = 50
MOST_BYTES = 250_000
# The memory that TOML's reader takes grows as the square of the parts of a key.
DEEP_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){16}""")
SEEDS = 2**31  # a teacher's is below this, and that of a student's own check is not


def _word(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


def _number(value: Any) -> Any:
    """In quotes, a French teacher writes 2,5."""
    return re.sub(r"^(\d+),(\d\d?)$", r"\1.\2", value) if isinstance(value, str) else value


def _listed(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


Word = Annotated[str, BeforeValidator(_word)]
Words = Annotated[tuple[Word, ...], BeforeValidator(_listed)]
Number = Annotated[float, BeforeValidator(_number)]


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False, str_strip_whitespace=True)

    @model_validator(mode="before")
    @classmethod
    def _has_known_keys(cls, table: Any) -> Any:
        known = [field.alias or name for name, field in cls.model_fields.items()]
        for key in table if isinstance(table, dict) else ():
            if key not in known and key in Assignment.model_fields.keys() - {"questions"}:
                raise ValueError(f"the key {key!r} must come before the first [[question]]")
            _among("key", key, known)
        return table


def _among(kind: str, word: str, known: Any, problems: Sequence[str] = ()) -> None:
    if word not in known:
        raise ValueError(f"unknown {kind} {word!r}: {'; '.join([str(suggestion(word, known)), *problems])}")


def _usual_size(keys: dict[str, Any]) -> int:
    operation = operations().get(keys.get("operation", ""))
    return operation.marking.usual_size if operation else CUSTOM.marking.usual_size


class Bounds(Section):
    min: Number | None = None
    max: Number | None = None
    whole: bool = False
    distinct: bool = False

    @property
    def bounds(self) -> Values:
        low, high = -math.inf if self.min is None else self.min, math.inf if self.max is None else self.max
        return Values(low, high, self.whole, self.distinct)

    @model_validator(mode="after")
    def _leaves_room(self) -> Self:
        if self.bounds.low >= self.bounds.high:
            raise ValueError("in values, min must be less than max")
        return self


def _argument(value: Any) -> str | Constant:
    match value:
        case str():
            return _word(value)
        case (bool() | int() | float() as constant) | {"value": bool() | int() | float() | str() as constant}:
            if not isinstance(constant, float) or math.isfinite(constant):
                return Constant(constant)
    raise ValueError(f'an argument is a name, a number, true, false or {{ value = "text" }}, not {value!r}')


Names = Annotated[tuple[str, ...], BeforeValidator(_listed)]
Passed = Annotated[tuple[Annotated[Any, BeforeValidator(_argument)], ...], BeforeValidator(_listed)]


class Question(Section):
    name: str = Field(min_length=1, max_length=80)
    functions: Names = Field((), alias="function")
    operation: Word
    arguments: Passed = ()
    marks: Number = Field(gt=0, le=10_000)
    given: dict[Word, Word] = {}
    returns: Words = ()
    method: Words = ()
    metric: Annotated[Word, AfterValidator(lambda name: metric_named(name).name)] | None = None
    columns: int | None = Field(None, ge=1, le=8)
    max_size: int = Field(default_factory=_usual_size, ge=4, le=300)
    values: Bounds = Bounds()
    ties: Annotated[Literal["any", "first"], BeforeValidator(_word)] = "any"
    graded: Words = ()  # the hard inputs that count for marks
    partial: Number = Field(0.5, ge=0, le=0.9)
    conventions: dict[str, Any] = {}
    allow: Names = ()
    adapter: str | None = None  # a name among the adapters, or else code that defines `adapter`
    check: str | None = None  # a name among the adapters

    @property
    def function(self) -> str:
        """The first of its names."""
        return self.functions[0]

    @property
    def is_custom(self) -> bool:
        return self.operation == CUSTOM.name

    @property
    def is_manual(self) -> bool:
        return self.operation == MANUAL

    @property
    def calls(self) -> Calls:
        operation = CUSTOM if self.is_custom else operation_named(self.operation)
        return Calls(operation, self.arguments, self.given, self.returns)

    @property
    def has_usual_form(self) -> bool:
        """Its function returns what the operation's own clause on form describes."""
        return not (self.adapter or self.returns or self.calls.steps)

    @property
    def signature(self) -> Signature:
        """The method and the metric of a question are known to the student, even if not passed."""
        calls = self.calls
        operation = CUSTOM if self.is_custom else narrowed(self.operation, calls.parts, self.ties == "first")
        implied = {each.name for each in operation.arguments if each is operation.choice or each is METRIC}
        return Signature(operation, calls.needed | implied, calls.needed)

    @model_validator(mode="after")
    def _can_be_asked(self) -> Self:
        if self.is_manual:
            return self
        if self.operation not in operations():
            _among("operation", self.operation, [*operations(), CUSTOM.name, MANUAL], discover().problems)
        for key, value in (("function", self.functions), ("arguments", self.arguments)):
            if not value:
                raise ValueError(f"the key {key!r} is missing")
        for function in self.functions:
            if not function.replace(".", "_").isidentifier():
                raise ValueError(f"function must be a name alone, such as 'cah', not {function!r}")
        self._check_calls(self.calls)
        self._check_rules(self.calls)
        if problem := self.signature.problem:
            raise ValueError(problem)
        for kind in self.graded:
            _among("kind of input", kind, HARD_INPUTS)
        validated(self.conventions)
        self._check_method(self.calls.operation)
        self._check_domain(self.calls.operation)
        if self.adapter is not None and not self.adapter.isidentifier():
            _check_defines(self.adapter, "adapter", "the adapter")
        return self

    def _check_calls(self, calls: Calls) -> None:
        names = [argument for argument in self.arguments if isinstance(argument, str)]
        for name in names:
            _among("argument", name, calls.offered)
        for name, form in self.given.items():
            _among("argument in given", name, names)
            _among(f"form of {name}", form, calls.offered[name].forms)
        if calls.parts is None:
            known = [WHOLE, *(" and ".join(part.names) for part in calls.operation.parts)]
            raise ValueError(
                f"returns must name one of these, with '_' for what else is returned: {'; '.join(known)}"
            )
        for step in calls.steps:
            if lacking := [argument.name for argument in step.needed if argument.name not in names]:
                raise ValueError(f"{lacking[0]!r} must be one of the arguments too")
            if step.returns not in ((), calls.parts):
                raise ValueError(f"with these arguments, returns can only be {step.returns[0]!r}")
        replaced = [name for step in calls.steps for name in step.instead_of]
        if twice := [name for name in replaced if replaced.count(name) > 1 or name in names]:
            raise ValueError(f"the arguments give {twice[0]!r} in two ways")

    def _check_rules(self, calls: Calls) -> None:
        if self.ties == "first" and not calls.operation.first_on_ties:
            ruled = [name for name, each in operations().items() if each.first_on_ties]
            raise ValueError(f"ties can be prescribed for these only: {', '.join(ruled)}")
        if self.check and not self.is_custom:
            raise ValueError("'check' is for a custom question")

    def _check_method(self, operation: Operation) -> None:
        choice, methods = operation.choice, operation.methods
        if self.method and not methods:
            raise ValueError(f"{self.operation} has no method")
        if methods and not self.method:
            raise ValueError(f"the key 'method' is missing: choose among {', '.join(methods)}")
        for method in self.method:
            _among("method", method, methods)
            if (
                choice
                and choice.needs_euclidean(method)
                and self.metric
                and not metric_named(self.metric).is_euclidean
            ):
                raise ValueError(f"the method {method} is defined for Euclidean distances only")
        if choice and len(self.method) > 1 and choice.name not in self.arguments:
            raise ValueError(f"with several methods, {choice.name!r} must be one of the arguments")

    def _check_domain(self, operation: Operation) -> None:
        if self.metric and "metric" not in operation.names and not metric_named(self.metric).is_euclidean:
            raise ValueError(f"{self.operation} has no choice of metric")
        if self.max_size < (least := operation.marking.least_size):
            raise ValueError(
                f"{operation.name} needs a max_size of {least} or more, to tell chance from a mistake"
            )
        if self.columns and "points" not in self.calls.needed and not self.is_custom:
            raise ValueError("'columns' is for a function that takes points")


def _check_defines(source: str, name: str, where: str) -> None:
    try:
        body = ast.parse(source).body
    except SyntaxError as error:
        raise ValueError(f"line {error.lineno} of {where}: {error.msg}") from None
    if not any(isinstance(node, ast.FunctionDef) and node.name == name for node in body):
        raise ValueError(f"{where} must be Python code that defines {name}(function, *arguments)")


class Assignment(Section):
    title: str = "clusterspec"
    language: Annotated[Literal["en", "fr"], BeforeValidator(_word)] = "en"
    seed: int = Field(0, ge=0, lt=SEEDS)
    time_limit: Number = Field(5.0, gt=0, le=600)
    memory_limit: int = Field(1024, ge=128, le=1 << 20)
    solution: str | None = None
    provided: Names = ()
    adapters: str | None = None
    questions: tuple[Question, ...] = Field(alias="question", min_length=1, max_length=MOST_QUESTIONS)
    _files: LabFiles = LabFiles()

    @property
    def files(self) -> LabFiles:
        return self._files

    def beside(self, path: Path) -> Self:
        """The same, with the files that it names, as they are found from the assignment at `path`."""
        located = self.model_copy()
        located._files = read_files(path, self.solution, self.adapters, self.provided)
        for name in (name for each in self.questions for name in (each.adapter, each.check)):
            if name and name.isidentifier():
                _check_defines(located.files.adapters, name, self.adapters or "the file of `adapters`")
        return located

    @property
    def marks(self) -> float:
        return sum(question.marks for question in self.questions)

    @property
    def has_frames(self) -> bool:
        return any("dataframe" in form for question in self.questions for form in question.given.values())

    @property
    def fingerprint(self) -> str:
        """All that the marks depend on. When it changes, everyone is graded again."""
        return self.model_dump_json() + self.files.digest

    @model_validator(mode="after")
    def _has_distinct_names(self) -> Self:
        names = [*FIXED_COLUMNS, *(question.name for question in self.questions)]
        if taken := [name for name in names if names.count(name) > 1]:
            raise ValueError(f"two columns of the marks would be named {taken[0]!r}: rename a question")
        return self


def read_assignment(path: Path) -> Assignment:
    if path.stat().st_size > MOST_BYTES:
        raise InputError(f"{path} has more than {MOST_BYTES:,} bytes: is it the assignment?")
    try:
        if DEEP_KEY.search(text := path.read_text(encoding="utf-8-sig")):
            raise RecursionError
        return Assignment.model_validate(tomllib.loads(text)).beside(path)
    except UnicodeDecodeError:
        raise InputError(f"{path} is not text in UTF-8: save it in that encoding") from None
    except RecursionError:
        raise InputError(f"{path} is nested too deep: is it the assignment?") from None
    except tomllib.TOMLDecodeError as error:
        advice = "text goes in straight quotes, and a decimal takes a point"
        raise InputError(f"{path} is not valid TOML: {error}; {advice}") from None
    except ValidationError as error:
        raise InputError(f"{path}{_in_words(error.errors()[0])}") from None
    except InputError:
        raise
    except ValueError as error:
        raise InputError(f"{path}: {error}") from None


def _in_words(problem: Any) -> str:
    match problem["loc"]:
        case ("question", int(index), *keys):
            place = f", question {index + 1}"
        case keys:
            place = ""
    if problem["type"] == "value_error":
        return f"{place}: {problem['ctx']['error']}"
    if not place and keys == ("question",):
        return f": there must be from 1 to {MOST_QUESTIONS} questions, each under a line [[question]]"
    if problem["type"] == "missing":
        return f"{place}: the key {keys[0]!r} is missing"
    return f"{place}: {'.'.join(map(str, keys[:1]))} = {problem['input']!r}: {problem['msg']}"
