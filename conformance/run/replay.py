"""Running one case again, by its id."""

from dataclasses import replace

from ...reports.record import Result
from ...spec import InputError
from ...spec.core.errors import suggestion
from ...spec.core.metric import metrics
from ..cases.rungs import rung_named
from ..cases.tailored import tailored
from ..operations import Operation
from ..operations.core.registry import operations
from . import ladder
from .results import results
from .runner import EngineRun, Plan
from .targets import Target

RUNG_SECONDS = 600


def replay(target: Target, id: str, plan: Plan) -> list[Result]:
    """The clauses that this case reaches. The rest of its operation runs too, to settle the conventions."""
    name = id.partition("/")[0]
    if name not in operations():
        hint = suggestion(name, operations())
        raise InputError(f"{id!r} is not a case id such as linkage/ward/grid-3: {hint}")
    operation = operations()[name]
    if not (rung := rung_named(operation, id)):
        plan = _plan_with(id, operation, plan)
    with plan.connection_to(target) as connection:
        engine = EngineRun(target, plan, connection)
        signature = engine.signature(operation) if engine.load() else None
        if signature is None or signature.problem:
            if not engine.results:
                engine.examine(operation)
            return engine.results
        examination = engine.examination(signature)
        if rung and (trial := ladder.attempt(examination, rung, plan.seed, RUNG_SECONDS)):
            examination.trials.append(trial)
        series = {case.series for case in plan.cases(operation) if case.id == id and case.series}
        ids = {id, *(case.id for case in plan.cases(operation) if case.series in series)}
        return list(results(examination, engine.target, plan.seed, operation.clauses, only=ids))


def _plan_with(id: str, operation: Operation, plan: Plan) -> Plan:
    """The smallest plan that has this case."""
    for each in (plan, replace(plan, thorough=True)):
        if any(case.id == id for case in each.cases(operation)):
            return each
        extra = tailored(
            operation, each.seed, each.thorough, is_float32=True, metrics=tuple(metrics().by_name)
        )
        if any(case.id == id for case in extra):
            return each
    usual = [case.id for case in plan.cases(operation)[:400]]
    raise InputError(f"there is no case {id!r}: {suggestion(id, usual)}"[:300])
