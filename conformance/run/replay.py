"""Running one case again, by its id."""

from dataclasses import replace
from itertools import islice

from ...reports.record import Result
from ...spec import InputError
from ...spec.core.conventions import suggestion
from ..operations.core.registry import operations
from . import ladder
from .results import results
from .runner import EngineRun, Plan
from .targets import Target


def replay(target: Target, id: str, plan: Plan) -> list[Result]:
    """The clauses that this case reaches. The rest of its operation runs too, to settle the conventions."""
    name = id.partition("/")[0]
    if name not in operations():
        hint = suggestion(name, operations())
        raise InputError(f"{id!r} is not a case id such as linkage/ward/grid-3: {hint}")
    operation = operations()[name]
    rungs = {
        ladder.rung_id(operation, method, n): (method, n)
        for method in operation.ladders
        for n in ladder.SIZES
    }
    if id not in rungs and id not in (usual := [case.id for case in plan.cases(operation)]):
        plan = replace(plan, thorough=True)
        if id not in (case.id for case in plan.cases(operation)):
            raise InputError(f"there is no case {id!r}: {suggestion(id, usual[:400])}"[:300])
    with plan.connection_to(target) as connection:
        engine = EngineRun(target, plan, connection)
        signature = engine.signature(operation) if engine.load() else None
        if signature is None or signature.problem:
            if not engine.results:
                engine.examine(operation)
            return engine.results
        examination = engine.examination(signature)
        examination.run(plan.cases(operation))
        if id in rungs:
            attempts = (
                examination.attempt(case, 600) for case in ladder.rung(operation, *rungs[id], plan.seed)
            )
            examination.trials += islice(filter(None, attempts), 1)
        series = {case.series for case in plan.cases(operation) if case.id == id and case.series}
        ids = {id, *(case.id for case in plan.cases(operation) if case.series in series)}
        return list(results(examination, target, plan.seed, operation.clauses, only=ids))
