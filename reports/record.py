"""The record of a run. Every report is drawn from it, and its JSON form is a stable format."""

import json
from collections import Counter
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, ValidationError

from ..spec import CLAUSES, InputError

FORMAT = 1
LARGEST_FILE = 1 << 28

Status = Literal["pass", "fail", "error", "unsupported", "undecided"]
BROKEN = ("fail", "error")


def _printable(text: str) -> str:
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text)


# What an engine says reaches terminals and XML files, where control characters would act.
Text = Annotated[str, AfterValidator(_printable)]


class Model(BaseModel):
    model_config = ConfigDict(frozen=True)


class Picture(Model):
    """What can be drawn of a counterexample. `wrong` and `better` each hold two groups of points."""

    points: list[list[float]] | None = None
    merges: list[list[float]] | None = None
    labels: list[int] | None = None
    centers: list[list[float]] | None = None
    covariances: list[list[list[float]]] | None = None  # one around each center
    height: float | None = None  # at which the dendrogram is cut
    medoids: list[int] = []
    noise: list[int] = []
    edges: list[tuple[int, int]] | None = None
    wrong_row: int | None = None
    true_height: float | None = None  # of the merge in that row
    better_height: float | None = None
    wrong: tuple[list[int], list[int]] | None = None
    better: tuple[list[int], list[int]] | None = None


class Counterexample(Model):
    """The smallest input found. `case` is the id of the case that it was shrunk from."""

    size: int
    case: str = ""
    arguments: dict[str, Any] = {}
    returned: Text = ""
    witness: Text = ""
    conventions: Text = ""
    snippet: Text = ""
    replay: Text = ""
    picture: Picture | None = None


class Rule(Model):
    """A clause in words."""

    statement: Text
    french: Text


class Result(Model):
    """One clause, for one engine. `cases` counts those decided, and `failures` those of them that failed."""

    engine: Text
    operation: str
    clause: str
    status: Status
    cases: int = 0
    undecided: int = 0
    failures: int = 0
    failed_cases: dict[Text, list[str]] = {}  # their ids, by the way in which they fail
    methods: dict[str, Status] = {}
    counterexample: Counterexample | None = None
    diagnosis: Text | None = None
    message: Text | None = None
    plugin_rule: Rule | None = None  # so that the report can be read without the plugin

    @property
    def rule(self) -> Rule | None:
        clause = CLAUSES.get(self.clause)
        return Rule(statement=clause.statement, french=clause.french) if clause else self.plugin_rule

    @property
    def is_broken(self) -> bool:
        return self.status in BROKEN


class Convention(Model):
    operation: str
    method: str | None = None
    weighted: bool = False
    name: str
    value: bool | str | int | float
    declared: bool


class Engine(Model):
    name: Text
    versions: dict[Text, Text] = {}
    conventions: list[Convention] = []
    notes: list[Text] = []
    tried: dict[str, list[str]] = {}  # the ids of the cases decided, for each operation that has a failure


class Comparison(Model):
    """How two engines answered the cases that both took. `wrong` counts those that either failed."""

    engines: tuple[Text, Text]
    operation: str
    same: int
    different: int
    wrong: int
    seconds: tuple[float, float]


class Ladder(Model):
    """The time of verified answers at growing sizes, which grows about as n to the `exponent`."""

    engine: Text
    operation: str
    method: str | None = None
    rungs: list[tuple[int, float]]
    exponent: float | None = None
    stopped: Text
    shapes: dict[str, tuple[int, Text]] = {}  # for other inputs, the largest n verified and what stopped them


class Record(Model):
    """A clusterspec conformance report."""

    format: Literal[1]
    version: str = ""
    seed: int = 0
    thorough: bool = False
    engines: list[Engine] = []
    results: list[Result]
    comparisons: list[Comparison] = []
    ladders: list[Ladder] = []

    @property
    def names(self) -> list[str]:
        return list(
            dict.fromkeys([*(engine.name for engine in self.engines), *(r.engine for r in self.results)])
        )

    @property
    def failures(self) -> list[Result]:
        return [result for result in self.results if result.is_broken]

    def tried(self, result: Result) -> set[str]:
        """The ids of the cases that this result's engine and operation were judged on."""
        engines = (engine for engine in self.engines if engine.name == result.engine)
        return {id for engine in engines for id in engine.tried.get(result.operation, ())}

    def renamed(self, name: str) -> "Record":
        """A record of one engine, as that of another version of it."""
        engines = [engine.model_copy(update={"name": name}) for engine in self.engines]
        results = [result.model_copy(update={"engine": name}) for result in self.results]
        return self.model_copy(update={"engines": engines, "results": results})

    def counts(self, engine: str | None = None) -> Counter[Status]:
        return Counter(result.status for result in self.results if engine in (None, result.engine))

    def to_json(self) -> str:
        return self.model_dump_json(indent=1) + "\n"


def schema() -> dict[str, Any]:
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **Record.model_json_schema()}


def read_record(path: Path) -> Record:
    if path.stat().st_size > LARGEST_FILE:
        raise InputError(f"{path} is above {LARGEST_FILE >> 20} MB, which no clusterspec report is")
    try:
        data = json.loads(path.read_bytes())
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is cut off, or is not JSON: {error}") from None
    if not isinstance(data, dict) or "format" not in data:
        raise InputError(f'{path} is not a clusterspec report: it has no "format" key')
    if isinstance(data["format"], int) and data["format"] > FORMAT:
        raise InputError(
            f"{path} has format {data['format']}, and this clusterspec reads {FORMAT}: upgrade it"
        )
    try:
        return Record.model_validate(data)
    except ValidationError as error:
        problem = error.errors()[0]
        place = ".".join(map(str, problem["loc"]))
        raise InputError(f"{path} is not a clusterspec report: {place}: {problem['msg']}") from None
