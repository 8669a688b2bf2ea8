"""Taking an engine up a ladder of sizes, for as long as time and memory last. Every answer is judged."""

import time
from collections.abc import Iterator

import numpy as np

from ...reports.record import Ladder
from ...spec import InputError
from ...spec.fast.memory import require_tables
from ..cases import Case
from ..cases.seeds import case_id
from ..operations import Operation
from .examination import Examination

SIZES = tuple(500 * 2**rung for rung in range(12))
LARGEST_TABLE = 2000  # that is worth sending as text


def rung_id(operation: Operation, method: str | None, n: int) -> str:
    return case_id(operation.name, method, f"large-{n}")


def rung(operation: Operation, method: str | None, n: int, seed: int) -> Iterator[Case]:
    """The same normal cloud in the plane, in each form that an engine may take."""
    recipe = f"np.random.default_rng({seed}).normal(size=({n}, 2))"
    points = np.random.default_rng(seed).normal(size=(n, 2))
    for rest in operation.on_a_ladder(points):
        arguments = {"points": points, **({"method": method} if method else {}), **rest}
        yield Case(rung_id(operation, method, n), operation, arguments, recipe=recipe)


def climb(
    examination: Examination, engine: str, method: str | None, seed: int, seconds: float
) -> Ladder | None:
    """None if the engine lacks this job. Its trials join the examination's."""
    deadline, rungs, cost = time.monotonic() + seconds, [], 0.0
    operation, stopped = examination.operation, "the top of the ladder"
    for n in SIZES:
        start = time.monotonic()
        if cost * 2 ** max(1.0, exponent(rungs) or 2.0) > deadline - start:
            stopped = "the time budget"
            break
        if obstacle := _obstacle(examination, n, rungs):
            stopped = obstacle
            break
        attempts = (
            examination.attempt(case, 1 + 2 * (deadline - start)) for case in rung(operation, method, n, seed)
        )
        if (trial := next(filter(None, attempts), None)) is None:
            if not rungs:
                return None
            stopped = "an unsupported size"
            break
        if trial.reply.kind == "timeout" or "MemoryError" in trial.reply.message:
            stopped = "the time budget" if trial.reply.kind == "timeout" else trial.reply.message
            break
        examination.trials.append(trial)
        if not trial.verdict:
            stopped = f"{'a wrong' if trial.verdict.failed else 'an undecided'} answer at n = {n:,}"
            break
        rungs.append((n, trial.reply.seconds))
        cost = time.monotonic() - start
    return Ladder(
        engine=engine,
        operation=operation.name,
        method=method,
        rungs=rungs,
        exponent=exponent(rungs),
        stopped=stopped,
    )


def _obstacle(examination: Examination, n: int, rungs: list[tuple[int, float]]) -> str | None:
    if n > examination.declared[False].get("max_size", n):
        return "its declared largest size"
    signature = examination.signature
    if n > LARGEST_TABLE and ("points" not in signature.named or "dissimilarity" in signature.required):
        return f"tables are sent up to n = {LARGEST_TABLE:,}"
    try:
        if (exponent(rungs) or 0) > 1.6:  # quadratic time, and most likely a table
            require_tables(n)
    except InputError as error:
        return f"memory, if it builds a table: {error}"
    return None


def exponent(rungs: list[tuple[int, float]]) -> float | None:
    """The slope of time against size on the top rungs, where overheads count least."""
    top = np.array([rung for rung in rungs if rung[1] > 0][-3:])
    return float(np.polyfit(np.log(top[:, 0]), np.log(top[:, 1]), 1)[0]) if len(top) == 3 else None
