"""The clauses as tests in an author's own pytest suite. Nothing here loads unless it is imported."""

import inspect
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import pytest

from ..engines.registry import discover
from ..reports.record import Result
from ..reports.terminal import failure
from ..spec import InputError
from ..spec.core.answers import LOADS
from .operations.core.registry import operations
from .run.examination import TIME_LIMIT
from .run.runner import EngineRun, Plan
from .run.targets import Target, resolve

__all__ = ["conformance_tests"]


def conformance_tests(
    engine: Any = None,
    *clauses: str,
    command: str | None = None,
    python: str | None = None,
    seed: int = 0,
    thorough: bool = False,
    time_limit: float = TIME_LIMIT,
) -> Callable[..., None]:
    """Make one test for each clause. Assign it to a name that starts with `test_`.

    `engine` is a module, class or function, or what `clusterspec run` takes. `clauses` are as in `--clause`.
    """
    if (engine is None) == (command is None):
        raise InputError("give either an engine or command=")
    words = [] if engine is None else [_word(engine, Path(inspect.stack(0)[1].filename).parent)]
    [target] = resolve(words, discover(), [command] if command else [], python)
    plan = Plan(seed, thorough, clauses, time_limit)
    tests = [
        (operation.name, clause.id) for operation in plan.operations for clause in plan.clauses(operation)
    ]
    results = _results_of(target, plan)

    @pytest.mark.parametrize(("operation", "clause"), [pytest.param(*test, id=test[1]) for test in tests])
    def test_clause(operation: str, clause: str) -> None:
        found = results(operation)
        result = found.get(clause)
        # What kept it from being judged must not go unseen.
        if result is None or result.status == "undecided":
            result = next(
                (found[id] for id in (LOADS.id, f"{operation}.well-formed") if _is_broken(found, id)), result
            )
        assert result is not None
        if result.is_broken:
            pytest.fail(failure(result), pytrace=False)
        if result.status != "pass":
            pytest.skip(result.status)

    return test_clause


def _is_broken(results: dict[str, Result], clause: str) -> bool:
    return clause in results and results[clause].is_broken


def _results_of(target: Target, plan: Plan) -> Callable[[str], dict[str, Result]]:
    """An operation runs once, when the first of its clauses is asked for, in a process that ends with it."""

    @cache
    def loaded() -> EngineRun:
        with plan.connection_to(target) as connection:
            engine = EngineRun(target, plan, connection)
            if engine.load() and not any(engine.signature(operation) for operation in plan.operations):
                engine.error("engine", LOADS, "; ".join(["nothing was checked", *engine.described().notes]))
        return engine

    @cache
    def results(operation: str) -> dict[str, Result]:
        engine = loaded()
        if not any(result.clause == LOADS.id for result in engine.results):
            with engine.connection:
                engine.examine(operations()[operation])
        return {
            result.clause: result for result in engine.results if result.operation in (operation, "engine")
        }

    return results


def _word(engine: Any, beside: Path) -> str:
    """A file is sought beside the test first. An import is loaded again, in the engine's own process."""
    if isinstance(engine, str | Path):
        return str(beside / engine if (beside / str(engine).partition(":")[0]).is_file() else engine)
    if not (inspect.ismodule(engine) or inspect.isclass(engine) or inspect.isfunction(engine)):
        raise InputError(f'another process cannot be handed {engine!r}: name it as "module:attribute"')
    if inspect.ismodule(engine):
        return engine.__name__ if engine.__name__.startswith("clusterspec.") else inspect.getfile(engine)
    return f"{inspect.getfile(engine)}:{engine.__qualname__}"
