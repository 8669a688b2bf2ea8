"""A mixture of k Gaussians, fitted by EM."""

from ....spec.beyond import em, mixture
from ...cases.arguments import POINTS, SEED, K
from ..core.marking import Marking
from ..core.operation import Operation
from ..mixture_step.answer import PARAMETERS
from ..responsibilities.marking import FITTED_MIXTURES
from .cases import CASES, LARGEST
from .mistakes import MISTAKES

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
        mixture.PRECISION,
    ),
    marked=(mixture.MEAN, mixture.COVARIANCE, mixture.SETTLED),
    marking=Marking(ready_made=FITTED_MIXTURES, usual_size=LARGEST, least_size=LARGEST),
    cases=CASES,
    largest_small=LARGEST,
    mistakes=MISTAKES,
    declarations=(em.RIDGE.name, mixture.THRESHOLD.name),
)
