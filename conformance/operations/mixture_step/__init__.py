"""One iteration of EM."""

from ....spec.beyond import em
from ....spec.beyond.gaussians import Mixture, e_step, m_step
from ...cases import Case, Cases
from ...cases.arguments import POINTS
from ..core.operation import Operation
from ..responsibilities.arguments import MIXTURE, is_well_conditioned, mixture_of
from ..responsibilities.cases import draw_mixture, far_points
from ..responsibilities.marking import READY_MADE, StepMarking
from .answer import PARAMETERS
from .mistakes import MISTAKES


def _next_mixture(case: Case) -> Mixture:
    return m_step(case.arguments["points"], e_step(case.arguments["points"], mixture_of(case)))


def _keeps_every_component(case: Case) -> bool:
    """One that no point belongs to has no new mean."""
    return len(case.arguments["means"]) <= case.size and bool(_next_mixture(case).proportions.min() > 1e-3)


OPERATION = Operation(
    name="mixture_step",
    summary="one iteration of EM",
    arguments=(POINTS, *MIXTURE),
    answer=PARAMETERS,
    check=em.check_mixture_step,
    clauses=(em.WELL_FORMED, em.PROPORTIONS, em.MEANS, em.COVARIANCES, em.PRECISION),
    marked=(em.PROPORTIONS, em.MEANS, em.COVARIANCES),
    marking=StepMarking(ready_made=READY_MADE),
    cases=Cases(
        draw=draw_mixture, allows=_keeps_every_component, aimed=far_points, rounds=1, largest_size=70
    ),
    # A program may go on to invert the new covariances.
    may_refuse=lambda case: not is_well_conditioned(_next_mixture(case).covariances),
    mistakes=MISTAKES,
    declarations=(em.RIDGE.name,),
)
