"""An assignment, as its TOML file describes it."""

import ast
import re
import tomllib
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator

from ...reports.grading.record import FIXED_COLUMNS
from ...spec import InputError
from ...spec.core.conventions import suggestion, validated
from ..cases.arguments import METRIC
from ..operations import Operation
from ..operations.core.registry import operation_named, operations
from ..run.signature import Signature

HARD_INPUTS = ("duplicates", "extreme-scales", "empty-classes", "tiny-sizes")
MOST_BYTES = 1_000_000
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


def _among(kind: str, word: str, known: Any) -> None:
    if word not in known:
        raise ValueError(f"unknown {kind} {word!r}: {suggestion(word, known)}")


def _usual_size(keys: dict[str, Any]) -> int:
    operation = operations().get(keys.get("operation", ""))
    return operation.marking.usual_size if operation else 0


class Question(Section):
    name: str = Field(min_length=1, max_length=80)
    function: str
    operation: Word
    arguments: Words
    marks: Number = Field(gt=0, le=10_000)
    method: Words = ()
    metric: Word | None = None
    columns: int | None = Field(None, ge=1, le=8)
    max_size: int = Field(default_factory=_usual_size, ge=4, le=300)
    graded: Words = ()  # the hard inputs that count for marks
    partial: Number = Field(0.5, ge=0, le=0.9)
    conventions: dict[str, Any] = {}
    allow: Annotated[tuple[str, ...], BeforeValidator(_listed)] = ()
    adapter: str | None = None

    @property
    def signature(self) -> Signature:
        """The method and the metric of a question are known to the student, even if not passed."""
        operation = operations()[self.operation]
        implied = {each.name for each in operation.arguments if each is operation.choice or each is METRIC}
        named = frozenset(self.arguments)
        return Signature(operation, named | implied, named)

    @model_validator(mode="after")
    def _can_be_asked(self) -> Self:
        operation = operation_named(self.operation)
        if not self.function.isidentifier():
            raise ValueError(f"function must be a name alone, such as 'cah', not {self.function!r}")
        for argument in self.arguments:
            _among("argument", argument, operation.names)
        if problem := self.signature.problem:
            raise ValueError(problem)
        for kind in self.graded:
            _among("kind of input", kind, HARD_INPUTS)
        validated(self.conventions)
        self._check_method(operation)
        self._check_domain(operation)
        if self.adapter is not None:
            _check_adapter(self.adapter)
        return self

    def _check_method(self, operation: Operation) -> None:
        choice, methods = operation.choice, operation.methods
        if self.method and not methods:
            raise ValueError(f"{self.operation} has no method")
        if methods and not self.method:
            raise ValueError(f"the key 'method' is missing: choose among {', '.join(methods)}")
        for method in self.method:
            _among("method", method, methods)
            if choice and choice.needs_euclidean(method) and self.metric == "manhattan":
                raise ValueError(f"the method {method} is defined for Euclidean distances only")
        if choice and len(self.method) > 1 and choice.name not in self.arguments:
            raise ValueError(f"with several methods, {choice.name!r} must be one of the arguments")

    def _check_domain(self, operation: Operation) -> None:
        if self.metric is not None:
            _among("metric", self.metric, ("euclidean", "manhattan"))
            if "metric" not in operation.names and self.metric != "euclidean":
                raise ValueError(f"{self.operation} has no choice of metric")
        if self.max_size < (least := operation.marking.least_size):
            raise ValueError(
                f"{operation.name} needs a max_size of {least} or more, to tell chance from a mistake"
            )
        if self.columns and "points" not in self.arguments:
            raise ValueError("'columns' is for a function that takes points")


def _check_adapter(source: str) -> None:
    try:
        body = ast.parse(source).body
    except SyntaxError as error:
        raise ValueError(f"line {error.lineno} of the adapter: {error.msg}") from None
    if not any(isinstance(node, ast.FunctionDef) and node.name == "adapter" for node in body):
        raise ValueError("the adapter must be Python code that defines adapter(function, *arguments)")


class Assignment(Section):
    title: str = "clusterspec"
    language: Annotated[Literal["en", "fr"], BeforeValidator(_word)] = "en"
    seed: int = Field(0, ge=0, lt=SEEDS)
    time_limit: Number = Field(5.0, gt=0, le=600)
    memory_limit: int = Field(1024, ge=128, le=1 << 20)
    questions: tuple[Question, ...] = Field(alias="question", min_length=1, max_length=50)

    @property
    def marks(self) -> float:
        return sum(question.marks for question in self.questions)

    @property
    def fingerprint(self) -> str:
        """All that the marks depend on. When it changes, everyone is graded again."""
        return self.model_dump_json()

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
        return Assignment.model_validate(tomllib.loads(path.read_text(encoding="utf-8-sig")))
    except UnicodeDecodeError:
        raise InputError(f"{path} is not text in UTF-8: save it in that encoding") from None
    except tomllib.TOMLDecodeError as error:
        advice = "text goes in straight quotes, and a decimal takes a point"
        raise InputError(f"{path} is not valid TOML: {error}; {advice}") from None
    except ValidationError as error:
        raise InputError(f"{path}{_in_words(error.errors()[0])}") from None


def _in_words(problem: Any) -> str:
    match problem["loc"]:
        case ("question", int(index), *keys):
            place = f", question {index + 1}"
        case keys:
            place = ""
    if problem["type"] == "value_error":
        return f"{place}: {problem['ctx']['error']}"
    if not place and keys == ("question",):
        return ": there must be from 1 to 50 questions, each under a line [[question]]"
    if problem["type"] == "missing":
        return f"{place}: the key {keys[0]!r} is missing"
    return f"{place}: {'.'.join(map(str, keys[:1]))} = {problem['input']!r}: {problem['msg']}"
