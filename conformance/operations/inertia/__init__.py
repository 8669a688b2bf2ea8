"""The inertia within the clusters, between them, and in all."""

from typing import Any

from ....spec import inertia
from ....spec.core import fields
from ...cases import Case, Cases, draws
from ...cases.arguments import LABELS, POINTS, WEIGHTS
from ..core import answers, r_forms
from ..core.operation import Operation
from .marking import InertiaMarking
from .mistakes import MISTAKES
from .variants import PARTS, STEPS


class Inertias(answers.Numbers):
    def shape(self, case: Case) -> tuple[int, ...]:
        return (3,)

    def read(self, answer: Any, case: Case) -> Any:
        return inertia.read_inertias(answer)

    def from_r(self, answer: Any, case: Case) -> Any:
        return r_forms.unnamed(answer, *fields.INERTIAS)


OPERATION = Operation(
    name="inertia",
    summary="the inertia within the clusters, between them, and in all",
    arguments=(POINTS, LABELS, WEIGHTS),
    answer=Inertias("(within, between, total)"),
    check=inertia.check_inertia,
    clauses=(
        inertia.WELL_FORMED,
        inertia.WITHIN,
        inertia.BETWEEN,
        inertia.TOTAL,
        inertia.IDENTITY,
        inertia.PRECISION,
    ),
    marked=(inertia.WITHIN, inertia.BETWEEN, inertia.TOTAL),
    marking=InertiaMarking(),
    cases=Cases(draw=lambda rng, space: {"labels": draws.labels(rng, space.n)}, largest_size=1100),
    mistakes=MISTAKES,
    steps=STEPS,
    parts=PARTS,
)
