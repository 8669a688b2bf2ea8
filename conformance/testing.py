"""The clauses as tests in an author's own pytest suite. Nothing here loads unless it is imported."""

import inspect
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from ..engines.registry import discover
from ..reports.changes import changes, changes_as_text, has_regressions
from ..reports.record import Record, Result, read_record
from ..reports.terminal import failure
from ..spec import InputError
from ..spec.core.answers import LOADS
from .operations.core.registry import operations
from .protocol.worker import source_and_attribute
from .run.examination import TIME_LIMIT
from .run.fitted import check_fitted
from .run.runner import EngineRun, Plan, record_of
from .run.targets import Target, resolve

__all__ = ["check_fitted", "conformance_tests"]


def conformance_tests(
    engine: Any = None,
    *clauses: str,
    command: str | None = None,
    python: str | None = None,
    seed: int = 0,
    thorough: bool = False,
    time_limit: float = TIME_LIMIT,
    baseline: str | Path | None = None,
) -> Callable[..., None]:
    """Make one test for each clause. Assign it to a name that starts with `test_`.

    `engine` is a module, class or function, or what `clusterspec run` takes. `clauses` are as in `--clause`.
    The failures in the JSON report `baseline` are strict expected failures.
    """
    import pytest  # which `check_fitted` does without

    if (engine is None) == (command is None):
        raise InputError("give either an engine or command=")
    beside = Path(inspect.stack(0)[1].filename).parent
    [target] = resolve(
        [] if engine is None else [_word(engine, beside)], discover(), [command] if command else [], python
    )
    plan = Plan(seed, thorough, clauses, time_limit)
    accepted = _accepted(Path(_found(str(baseline), beside)), target.name) if baseline else None
    known = {(row.operation, row.clause) for row in accepted.failures} if accepted else set()
    expected = pytest.mark.xfail(strict=True, raises=KnownFailure, reason=f"it fails in {baseline}")
    tests = [
        (operation.name, clause.id) for operation in plan.operations for clause in plan.clauses(operation)
    ]
    record_for = _records_of(target, plan)

    @pytest.mark.parametrize(
        ("operation", "clause"),
        [pytest.param(*test, id=test[1], marks=[expected] if test in known else []) for test in tests],
    )
    def test_clause(operation: str, clause: str) -> None:
        record = record_for(operation)
        result = _deciding(record, operation, clause)
        if accepted:
            _compare(accepted, record, result, clause)
        if result.is_broken:
            pytest.fail(failure(result), pytrace=False)
        if result.status != "pass":
            pytest.skip(result.status)

    return test_clause


class KnownFailure(AssertionError):
    """A failure that the baseline has, and that has grown no worse."""


def _accepted(path: Path, engine: str) -> Record:
    record = read_record(path)
    if len(record.names) == 1:
        return record.renamed(engine)
    if engine not in record.names:
        raise InputError(f"{path} has no engine named {engine}, but {', '.join(record.names)}")
    return record.model_copy(update={"results": [row for row in record.results if row.engine == engine]})


def _deciding(record: Record, operation: str, clause: str) -> Result:
    """The clause's result, or else the failure that kept it from being judged, which must not go unseen."""
    rows = {row.clause: row for row in record.results if row.operation in (operation, "engine")}
    if clause in rows and rows[clause].status != "undecided":
        return rows[clause]
    causes = (rows.get(LOADS.id), rows.get(operations()[operation].form.id))
    return next((row for row in causes if row and row.is_broken), None) or rows[clause]


def _compare(accepted: Record, record: Record, result: Result, clause: str) -> None:
    import pytest

    found = [
        change
        for change in changes(accepted, record)
        if change.operation == result.operation and change.clause in (clause, result.clause)
    ]
    if has_regressions(found):
        told = [changes_as_text(found), *([failure(result)] if result.is_broken else [])]
        pytest.fail("\n\n".join(told), pytrace=False)
    if result.is_broken and result.clause == clause:
        raise KnownFailure(failure(result))
    if result.is_broken:
        pytest.skip(f"{result.clause} fails, as in the baseline")


def _records_of(target: Target, plan: Plan) -> Callable[[str], Record]:
    """An operation runs once, when the first of its clauses is asked for, in a process that ends with it."""

    @cache
    def loaded() -> EngineRun:
        with plan.connection_to(target) as connection:
            engine = EngineRun(target, plan, connection)
            if engine.load() and not any(engine.signature(operation) for operation in plan.operations):
                engine.error("engine", LOADS, "; ".join(["nothing was checked", *engine.described().notes]))
        return engine

    @cache
    def record_for(operation: str) -> Record:
        engine = loaded()
        if not any(result.clause == LOADS.id for result in engine.results):
            with engine.connection:
                engine.examine(operations()[operation])
        return record_of([engine], plan)

    return record_for


def _word(engine: Any, beside: Path) -> str:
    """An import is loaded again, in the engine's own process."""
    if isinstance(engine, str | Path):
        return _found(str(engine), beside)
    if not (inspect.ismodule(engine) or inspect.isclass(engine) or inspect.isfunction(engine)):
        raise InputError(f'another process cannot be handed {engine!r}: name it as "module:attribute"')
    name, file = engine.__name__ if inspect.ismodule(engine) else engine.__module__, inspect.getfile(engine)
    is_installed = name.startswith("clusterspec.") or {"site-packages", "dist-packages"} & {*Path(file).parts}
    source = name if is_installed else file
    return source if inspect.ismodule(engine) else f"{source}:{engine.__qualname__}"


def _found(word: str, beside: Path) -> str:
    """A file is sought beside the test first."""
    return str(beside / word) if (beside / source_and_attribute(word)[0]).is_file() else word
