"""The E step of EM: each point's shares among the components of a mixture."""

from typing import Any

from ....spec.beyond import em
from ....spec.core.arrays import Floats
from ...cases import Case, Cases
from ...cases.arguments import POINTS
from ..core import answers, r_forms
from ..core.operation import Operation
from .arguments import MIXTURE
from .cases import draw_mixture, far_points
from .marking import READY_MADE, StepMarking
from .mistakes import MISTAKES


class Shares(answers.Numbers):
    def shape(self, case: Case) -> tuple[int, ...]:
        return case.size, len(case.arguments["means"])

    def from_r(self, answer: Any, case: Case) -> Any:
        return r_forms.rows(answer, len(case.arguments["means"]))

    def drawn(self, answer: Floats) -> dict[str, Any]:
        return {"labels": answer.argmax(axis=1)}


OPERATION = Operation(
    name="responsibilities",
    summary="the E step of EM: each point's shares among the components of a mixture",
    arguments=(POINTS, *MIXTURE),
    answer=Shares("an n×k table, whose rows sum to 1"),
    check=em.check_responsibilities,
    clauses=(em.SHARES_WELL_FORMED, em.SUM, em.SHARES, em.SHARES_PRECISION),
    marked=(em.SHARES,),
    marking=StepMarking(ready_made=READY_MADE),
    cases=Cases(draw=draw_mixture, aimed=far_points, rounds=1.5, largest_size=70),
    mistakes=MISTAKES,
)
