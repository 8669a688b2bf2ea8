"""The points, with every column on one scale."""

from typing import Any

from ....spec.beyond import standardize
from ....spec.core.arrays import Floats
from ...cases import Case, Cases, draws
from ...cases.argument import Choice
from ...cases.arguments import POINTS
from ..core import answers, r_forms
from ..core.marking import Shelf
from ..core.operation import Operation
from .marking import ScalingMarking
from .mistakes import MISTAKES


class ScaledPoints(answers.Numbers):
    def read(self, answer: Any, case: Case) -> Floats:
        return standardize.read_scaled(answer, case.arguments["points"])

    def from_r(self, answer: Any, case: Case) -> Any:
        return r_forms.rows(answer, case.arguments["points"].shape[1])

    def drawn(self, answer: Floats) -> dict[str, Any]:
        return {"points": answer}


OPERATION = Operation(
    name="standardize",
    summary="the points, with every column on one scale",
    arguments=(POINTS, Choice("scaling", standardize.SCALINGS)),
    answer=ScaledPoints("an n×d table"),
    check=standardize.check_standardize,
    clauses=(standardize.WELL_FORMED, standardize.VALUE, standardize.PRECISION),
    marked=(standardize.VALUE,),
    marking=ScalingMarking(
        ready_made=(
            Shelf("sklearn.preprocessing", "(minmax_)?scale|fit|transform"),
            Shelf("scipy.stats", "zscore"),
            Shelf("base", "scale", "r"),
        )
    ),
    cases=Cases(draw=lambda rng, space: {"points": draws.nearer(space.data)}, rounds=1, largest_size=70),
    may_refuse=lambda case: bool((case.arguments["points"] == case.arguments["points"][0]).all(axis=0).any()),
    mistakes=MISTAKES,
)
