"""Taking an engine up ladders of sizes, for as long as time and memory last. Every answer is judged."""

import time
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ...reports.record import Ladder
from ...spec import InputError
from ...spec.fast.memory import require_tables
from ..cases.rungs import LARGEST_TABLE, SHAPES, TIMED, Rung, Shape, rung_named, rungs
from ..operations.core.registry import operation_named
from .examination import Examination
from .trial import Trial

TIMED_SHARE = 0.5  # of a ladder's time; the other shapes share the rest
FOR_A_CURVE = 3  # rungs
BRIEF = 1.0  # seconds, which a rung needed for a curve may take whatever the budget
LEAP = 3  # times the expected cost: such a rung is tried again, as it may have loaded or compiled code
QUADRATIC = 1.6  # the exponent from which there is most likely a table
TABLES = 4  # that such a job is taken to hold at once

Times = list[tuple[int, float]]  # sizes, and the seconds that each took


@dataclass
class Climb:
    """One shape of input, at growing sizes."""

    examination: Examination
    seed: int
    deadline: float
    answered: Times = field(default_factory=list)  # by the engine's own clock
    costs: Times = field(default_factory=list)  # with drawing, sending and judging

    def up(self, ladder: list[Rung]) -> str:
        """Gives what stopped it. The trials join the examination's."""
        for rung in ladder:
            try:
                if obstacle := self._obstacle(rung) or self._fall(rung):
                    return obstacle
            except InputError as error:
                return f"memory: {error}"
        return "the top of the ladder"

    def _obstacle(self, rung: Rung) -> str | None:
        signature, growth = self.examination.signature, exponent(self.costs)
        if rung.n > self.examination.declared[False].get("max_size", rung.n):
            return "its declared largest size"
        if rung.n > LARGEST_TABLE and signature.takes_only_tables:
            return f"tables are sent up to n = {LARGEST_TABLE:,}"
        if self.costs:
            is_needed = rung.shape is TIMED and len(self.costs) < FOR_A_CURVE
            if self._expected(rung) > max(self.deadline - time.monotonic(), BRIEF if is_needed else 0.0):
                return "the time budget"
        if growth and growth > QUADRATIC:
            require_tables(rung.n, TABLES)
        return None

    def _expected(self, rung: Rung) -> float:
        n, seconds = self.costs[-1]
        return seconds * (rung.n / n) ** max(1.0, exponent(self.costs) or 1.5)

    def _timed_attempt(self, rung: Rung) -> tuple[Trial | None, float]:
        start = time.monotonic()
        trial = attempt(self.examination, rung, self.seed, 2 * max(BRIEF, self.deadline - start))
        return trial, time.monotonic() - start

    def _fall(self, rung: Rung) -> str | None:
        trial, cost = self._timed_attempt(rung)
        is_leap = self.costs and cost > LEAP * self._expected(rung)
        if trial and trial.verdict and is_leap and time.monotonic() < self.deadline:
            trial, cost = self._timed_attempt(rung)
        self.costs.append((rung.n, cost))
        # Only float64 arrays are promised to an engine, so it may refuse others.
        if trial is None or (rung.shape.is_float32 and trial.reply.kind == "raised"):
            return "an unsupported input"
        if trial.reply.kind == "timeout":
            return "the time budget"
        if trial.reply.exception.endswith("MemoryError"):
            return trial.reply.message
        self.examination.trials.append(trial)
        if not trial.verdict:
            return f"{'a wrong' if trial.verdict.failed else 'an undecided'} answer at n = {rung.n:,}"
        self.answered.append((rung.n, trial.reply.seconds))
        return None


def climb(examination: Examination, engine: str, method: str | None, seed: int, seconds: float) -> Ladder:
    operation, end = examination.operation, time.monotonic() + seconds
    attempt(examination, rungs(operation, method, TIMED)[0], seed)  # so that no import or compiling is timed
    timed = Climb(examination, seed, time.monotonic() + TIMED_SHARE * seconds)
    stopped, reached = timed.up(rungs(operation, method, TIMED)), {}
    shapes = _other_shapes(examination, method) if timed.answered else []
    for done, shape in enumerate(shapes):
        other = Climb(examination, seed, time.monotonic() + (end - time.monotonic()) / (len(shapes) - done))
        why = other.up(rungs(operation, method, shape))
        reached[shape.name] = (other.answered[-1][0] if other.answered else 0, why)
    return Ladder(
        engine=engine,
        operation=operation.name,
        method=method,
        rungs=timed.answered,
        exponent=exponent(timed.answered),
        stopped=stopped,
        shapes=reached,
    )


def _other_shapes(examination: Examination, method: str | None) -> list[Shape]:
    """An engine in float32 cannot hold the far offset, and has the near one of that shape instead."""
    shapes = [shape for shape in SHAPES if shape is not TIMED and rungs(examination.operation, method, shape)]
    return [shape for shape in shapes if not (examination.is_float32 and shape.name == "offset")]


def attempt(examination: Examination, rung: Rung, seed: int, seconds: float | None = None) -> Trial | None:
    """In the first form that the engine takes."""
    return next(filter(None, (examination.attempt(case, seconds) for case in rung.cases(seed))), None)


def exponent(times: Times) -> float | None:
    """The slope of time against size on the top rungs, where overheads count least."""
    top = np.array([rung for rung in times if rung[1] > 0][-FOR_A_CURVE:])
    return float(np.polyfit(np.log(top[:, 0]), np.log(top[:, 1]), 1)[0]) if len(top) == FOR_A_CURVE else None


def large_input(id: str, *names: str, seed: int = 0) -> dict[str, Any]:
    """The named arguments of a case that is too large to print."""
    rung = rung_named(operation_named(id.partition("/")[0]), id)
    for case in rung.cases(seed) if rung else ():
        found = {
            each.name: case.arguments[each.name] if each.name in case.arguments else each.implied(case, True)
            for each in case.operation.arguments
            if each.name in names
        }
        if all(value is not None for value in found.values()):
            return found
    raise InputError(f"there is no large case {id!r} with {', '.join(names)}")
