"""A mixture of k Gaussians, fitted by EM."""

from ....spec.beyond import em, mixture
from ....spec.core.conventions import Conventions
from ....spec.core.verdict import Verdict
from ...cases.arguments import POINTS, SEED, K
from ...run.trial import Trial
from ..core.operation import Operation
from ..mixture_step.answer import PARAMETERS
from ..responsibilities.marking import READY_MADE
from .cases import CASES, LARGEST
from .marking import FitMarking
from .mistakes import MISTAKES


def _check_components(runs: list[Trial], conventions: Conventions) -> tuple[Trial, Verdict]:
    shown = max(runs, key=lambda run: mixture.has_equal_components(run.answer))
    return shown, mixture.check_components([run.answer for run in runs])


OPERATION = Operation(
    name="mixture",
    summary="a mixture of k Gaussians, fitted by EM",
    arguments=(POINTS, K, SEED),
    answer=PARAMETERS,
    check=mixture.check_mixture,
    clauses=(
        mixture.WELL_FORMED,
        mixture.PARAMETERS,
        mixture.MEAN,
        mixture.COVARIANCE,
        mixture.SETTLED,
        mixture.COMPONENTS,
        mixture.PRECISION,
    ),
    marked=(mixture.MEAN, mixture.COVARIANCE, mixture.SETTLED),
    marking=FitMarking(ready_made=READY_MADE, usual_size=LARGEST, least_size=LARGEST),
    cases=CASES,
    largest_small=LARGEST,
    check_series=_check_components,
    mistakes=MISTAKES,
    declarations=(em.RIDGE.name, mixture.THRESHOLD.name),
)
