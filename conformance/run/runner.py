"""A run: each engine, through each operation, into one record."""

import difflib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from importlib.metadata import version

from ...reports.record import FORMAT, Convention, Engine, Ladder, Record, Result
from ...spec import Clause, InputError
from ...spec.core.answers import LOADS
from ...spec.core.conventions import suggestion
from ..cases import Case, suite
from ..operations import Operation
from ..operations.core.registry import operations
from ..protocol.connection import CannotLoad, Connection, Greeting
from ..protocol.r.habits import RConnection
from . import ladder
from .comparison import Outcomes, compare, outcomes
from .examination import TIME_LIMIT, Examination
from .inference import declared
from .results import results, row
from .signature import Signature
from .targets import Target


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
    refusals: list[str] = field(default_factory=list)

    def load(self) -> bool:
        try:
            self.greeting = self.connection.start()
            declared(self.greeting.conventions, "")
        except (CannotLoad, InputError) as error:
            self.error("engine", LOADS, f"it cannot start: {error}")
            return False
        return True

    def signature(self, operation: Operation) -> Signature | None:
        name, greeting = operation.name, self.greeting
        if name not in greeting.operations:
            return None
        signature = Signature(
            operation, frozenset(greeting.operations[name]), frozenset(greeting.required.get(name, ()))
        )
        # `from scipy.cluster.hierarchy import linkage` brings in a helper, and offers no operation.
        return None if signature.problem and name in greeting.imported else signature

    def examination(self, signature: Signature) -> Examination:
        return Examination(self.connection, signature, self.greeting.conventions, self.plan.time_limit)

    def examine(self, operation: Operation, advance: Callable[[], object] = lambda: None) -> None:
        name, plan, signature = self.target.name, self.plan, self.signature(operation)
        if signature is None:
            self.results += [
                row(self.target, operation.name, clause, status="unsupported")
                for clause in plan.clauses(operation)
            ]
            return
        if problem := signature.problem:
            self.error(operation.name, operation.form, problem)
            return
        examination = self.examination(signature)
        examination.run(plan.cases(operation), advance, *([60.0] if plan.thorough else []))
        self.outcomes[operation.name] = outcomes(examination.trials)
        self.refusals += _refusals(examination)
        for method in operation.ladders if plan.ladder_seconds else ():
            seconds = plan.ladder_seconds / sum(
                len(op.ladders) for op in plan.operations if self.signature(op)
            )
            self.ladders += filter(None, [ladder.climb(examination, name, method, plan.seed, seconds)])
        self.conventions += _conventions(examination)
        self.results += results(examination, self.target, plan.seed, plan.clauses(operation))

    def described(self) -> Engine:
        versions = {str(name): str(value) for name, value in self.greeting.versions.items()}
        return Engine(
            name=self.target.name, versions=versions, conventions=self.conventions, notes=list(self._notes())
        )

    def _notes(self) -> Iterator[str]:
        yield from self.refusals
        functions = self.greeting.operations
        for name in functions:
            if (
                name in operations()
                and name in self.greeting.imported
                and not self.signature(operations()[name])
            ):
                yield f"{name} is imported and takes other arguments, so it is taken for a helper"
            missing = [operation for operation in operations() if operation not in functions]
            is_stranger = name not in operations() and name not in self.greeting.imported
            if is_stranger and (close := difflib.get_close_matches(name.lower(), missing, 1, 0.8)):
                yield f"{name} is not an operation: did you mean {close[0]}?"
        if not operations().keys() & functions and not any(result.is_broken for result in self.results):
            yield "it defines no operation; `clusterspec list` names them"

    def error(self, operation: str, clause: Clause, message: str) -> None:
        outcome = {"status": "error", "message": message, "diagnosis": message}
        self.results.append(row(self.target, operation, clause, **outcome))


def _refusals(examination: Examination) -> Iterator[str]:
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


def _conventions(examination: Examination) -> Iterator[Convention]:
    operation = examination.operation.name
    for name in ("max_size", *examination.operation.declarations):
        if name in examination.declared[False]:
            yield Convention(
                operation=operation, name=name, value=examination.declared[False][name], declared=True
            )
    for (method, weighted), followed in examination.inferred.items():
        for name, value in followed.items():
            is_declared = name in examination.declared[weighted]
            is_repeat = weighted and examination.inferred.get((method, False), {}).get(name) == value
            if not is_repeat:
                yield Convention(
                    operation=operation,
                    method=method,
                    weighted=weighted,
                    name=name,
                    value=value,
                    declared=is_declared,
                )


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
