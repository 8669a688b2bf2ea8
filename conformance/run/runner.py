"""A run: each engine, through each operation, into one record."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from importlib.metadata import version

from ...reports.record import FORMAT, Convention, Engine, Ladder, Record, Result
from ...spec import Clause, InputError
from ...spec.core.answers import LOADS
from ...spec.core.errors import suggestion
from ...spec.core.metric import metric_named
from ..cases import Case, suite
from ..cases.arguments import BASIC_METRICS
from ..cases.rungs import TIMED, rungs
from ..cases.tailored import tailored
from ..operations import Operation
from ..operations.core.registry import operations
from ..protocol.connection import CannotLoad, Connection, Greeting
from ..protocol.r.habits import RConnection
from . import ladder, remarks
from .comparison import Outcomes, compare, outcomes
from .examination import PATIENCE, TIME_LIMIT, Examination
from .inference import declared
from .results import results, row
from .signature import Signature
from .targets import Target

THOROUGH_PATIENCE = 60.0


@dataclass(frozen=True)
class Plan:
    seed: int = 0
    thorough: bool = False
    patterns: tuple[str, ...] = ()  # of the clauses wanted; all of them if there is none
    time_limit: float = TIME_LIMIT
    ladder_seconds: float = 0.0  # for each engine

    def __post_init__(self) -> None:
        ids = [clause.id for operation in operations().values() for clause in operation.clauses]
        for pattern in self.patterns:
            if not any(
                _matches(pattern, op, clause) for op in operations().values() for clause in op.clauses
            ):
                hint = suggestion(pattern, ids if "." in pattern else operations())
                raise InputError(f"no clause of an operation matches {pattern!r}: {hint}")

    def clauses(self, operation: Operation) -> list[Clause]:
        patterns = self.patterns or ("*",)
        return [each for each in operation.clauses if any(_matches(p, operation, each) for p in patterns)]

    @property
    def operations(self) -> list[Operation]:
        return [operation for operation in operations().values() if self.clauses(operation)]

    def connection_to(self, target: Target) -> Connection:
        kind = RConnection if target.is_r else Connection
        return kind(target.launch, 3 * self.time_limit, is_ours=not target.command)

    def cases(self, operation: Operation) -> list[Case]:
        return suite(operation, self.seed, self.thorough)


def _matches(pattern: str, operation: Operation, clause: Clause) -> bool:
    return pattern in (operation.name, clause.id.partition(".")[2]) or fnmatchcase(clause.id, pattern)


@dataclass
class EngineRun:
    """What one engine has shown so far."""

    target: Target
    plan: Plan
    connection: Connection
    greeting: Greeting = field(default_factory=lambda: Greeting(operations={}))
    results: list[Result] = field(default_factory=list)
    conventions: list[Convention] = field(default_factory=list)
    ladders: list[Ladder] = field(default_factory=list)
    outcomes: Outcomes = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    tried: dict[str, list[str]] = field(default_factory=dict)
    seconds_climbed: float = 0.0

    def load(self) -> bool:
        try:
            greeting = self.connection.start()
            declared(greeting.conventions, "")
        except (CannotLoad, InputError) as error:
            self.error("engine", LOADS, f"it cannot start: {error}")
            return False
        self.greeting, self.target = greeting, replace(self.target, is_estimator=greeting.is_estimator)
        return True

    def signature(self, operation: Operation) -> Signature | None:
        name, greeting = operation.name, self.greeting
        if name not in greeting.operations:
            return None
        named, required = frozenset(greeting.operations[name]), frozenset(greeting.required.get(name, ()))
        metrics = declared(greeting.conventions, name).get("metrics", BASIC_METRICS)
        signature = Signature(operation, named, required, tuple(metrics))
        # `from scipy.cluster.hierarchy import linkage` brings in a helper, and offers no operation.
        return None if signature.problem and name in greeting.imported else signature

    def examination(self, signature: Signature, advance: Callable[[], object] = lambda: None) -> Examination:
        """Put the cases to the engine: everyone's, then those that its precision and metrics call for."""
        plan, operation = self.plan, signature.operation
        examination = Examination(self.connection, signature, self.greeting.conventions, plan.time_limit)
        patience = THOROUGH_PATIENCE if plan.thorough else PATIENCE
        examination.run(plan.cases(operation), advance, patience)
        takes_metric = "metric" in signature.named and "points" in signature.named
        metrics = tuple(metric_named(name).name for name in signature.metrics or () if takes_metric)
        if extra := tailored(operation, plan.seed, plan.thorough, examination.is_float32, metrics):
            examination.run(extra, patience=patience)
        return examination

    def examine(self, operation: Operation, advance: Callable[[], object] = lambda: None) -> None:
        clauses, signature = self.plan.clauses(operation), self.signature(operation)
        if signature is None:
            self.results += [row(self.target, operation.name, each, status="unsupported") for each in clauses]
            return
        if problem := signature.problem:
            self.error(operation.name, operation.form, problem)
            return
        examination = self.examination(signature, advance)
        self.outcomes[operation.name] = outcomes(examination.trials)
        self.notes += [*remarks.refusals(examination), *remarks.doubts(examination)]
        if self.plan.ladder_seconds:
            self._climb(examination)
        self.conventions += remarks.conventions(examination)
        rows = list(results(examination, self.target, self.plan.seed, clauses))
        self.results += rows
        if any(each.is_broken for each in rows):
            decided = [trial.case for trial in examination.trials if not trial.verdict.undecided]
            self.tried[operation.name] = sorted(
                {name for case in decided for name in (case.id, case.series)} - {""}
            )

    def _climb(self, examination: Examination) -> None:
        """Each operation has an equal share of the time that is left, for the methods that it answers."""
        operation = examination.operation
        scaling = [each for each in self.plan.operations if self.signature(each) and rungs(each, None, TIMED)]
        if operation not in scaling:
            return
        start, left = time.monotonic(), self.plan.ladder_seconds - self.seconds_climbed
        end = start + left / len(scaling[scaling.index(operation) :])
        methods = list(dict.fromkeys(trial.case.method for trial in examination.trials if not trial.crashed))
        for done, method in enumerate(methods):
            seconds = (end - time.monotonic()) / (len(methods) - done)
            self.ladders.append(ladder.climb(examination, self.target.name, method, self.plan.seed, seconds))
        self.seconds_climbed += time.monotonic() - start

    def described(self) -> Engine:
        has_broken = any(result.is_broken for result in self.results)
        helpers = [name for name, each in operations().items() if not self.signature(each)]
        return Engine(
            name=self.target.name,
            versions={str(name): str(value) for name, value in self.greeting.versions.items()},
            conventions=self.conventions,
            notes=[*self.notes, *remarks.on_names(self.greeting, helpers, has_broken)],
            tried=self.tried,
        )

    def error(self, operation: str, clause: Clause, message: str) -> None:
        outcome = {"status": "error", "message": message, "diagnosis": message}
        self.results.append(row(self.target, operation, clause, **outcome))


def run(targets: list[Target], plan: Plan) -> Record:
    from tqdm import tqdm

    runs = []
    for target in targets:
        with plan.connection_to(target) as connection:
            runs.append(engine := EngineRun(target, plan, connection))
            if not engine.load():
                continue
            total = sum(
                len(plan.cases(operation)) for operation in plan.operations if engine.signature(operation)
            )
            with tqdm(
                desc=engine.described().name, total=total, unit="case", leave=False, disable=None
            ) as progress:
                for operation in plan.operations:
                    progress.set_postfix_str(operation.name, refresh=False)
                    engine.examine(operation, progress.update)
    return record_of(runs, plan)


def record_of(runs: list[EngineRun], plan: Plan) -> Record:
    return Record(
        format=FORMAT,
        version=version("clusterspec"),
        seed=plan.seed,
        thorough=plan.thorough,
        engines=[engine.described() for engine in runs],
        results=[result for engine in runs for result in engine.results],
        comparisons=list(compare({engine.target.name: engine.outcomes for engine in runs})),
        ladders=[each for engine in runs for each in engine.ladders],
    )
