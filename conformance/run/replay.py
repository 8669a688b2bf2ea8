"""Running one case again, by its id."""

from dataclasses import replace

from ...reports.record import Result
from ...spec import InputError
from ...spec.core.conventions import suggestion
from ..cases import suite
from ..cases.starts import MANY_STARTS
from ..operations import OPERATIONS
from . import ladder
from .results import results
from .runner import EngineRun, Plan
from .targets import Target


def replay(target: Target, id: str, plan: Plan) -> list[Result]:
    """The clauses that this case reaches. The rest of its operation runs too, to settle the conventions."""
    name, *middle, last = id.split("/") if "/" in id else (id, "")
    if name not in OPERATIONS:
        raise InputError(
            f"{id!r} is not a case id such as linkage/ward/grid-3: {suggestion(name, OPERATIONS)}"
        )
    operation, size = OPERATIONS[name], last.removeprefix(ladder.RUNG)
    method = middle[0] if middle else None
    is_rung = (
        last.startswith(ladder.RUNG)
        and size in map(str, ladder.SIZES)
        and method in ladder.JOBS.get(name, ())
    )
    if not is_rung and id not in (case.id for case in plan.cases(operation)):
        plan = replace(plan, thorough=True)
        if id not in (case.id for case in plan.cases(operation)):
            raise InputError(
                f"there is no case {id!r}: {suggestion(id, [c.id for c in suite(name)][:400])}"[:300]
            )
    with plan.connection_to(target) as connection:
        engine = EngineRun(target, plan, connection)
        signature = engine.signature(operation) if engine.load() else None
        if signature is None or signature.problem:
            if not engine.results:
                engine.examine(operation)
            return engine.results
        examination = engine.examination(signature)
        examination.run(plan.cases(operation))
        if is_rung:
            attempts = (
                examination.attempt(case, 600) for case in ladder.rung(name, method, int(size), plan.seed)
            )
            examination.trials += [trial for trial in [next(filter(None, attempts), None)] if trial]
        ids = {
            trial.case.id
            for trial in examination.trials
            if trial.case.id == id or _same_starts(trial.case.id, id)
        }
        return list(results(examination, target, plan.seed, operation.clauses, only=ids))


def _same_starts(one: str, other: str) -> bool:
    return one.startswith(MANY_STARTS) and one.rpartition("-")[0] == other.rpartition("-")[0]
