"""A fitted mixture: it has the mean and the covariance of the points, and EM no longer improves it much."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..core.answers import form_clause, requires
from ..core.arrays import Floats, first
from ..core.conventions import Convention, Conventions, tolerance_for, validated
from ..core.errors import check_k
from ..core.space import Space
from ..core.tolerance import Tolerance, precision_clause, under_tolerance
from ..core.verdict import INTERFACE, Clause, Verdict
from ..core.witness import Witness
from .em_margins import step_margins, under_some_ridge
from .gaussians import (
    SOURCE,
    Mixture,
    e_step,
    first_asymmetric,
    is_invertible,
    log_likelihood,
    m_step,
    read_mixture,
)
from .margins import compare


def moments(mixture: Mixture) -> tuple[Floats, Floats]:
    """The mean and the covariance of the whole mixture. As for inertia, total = within + between."""
    proportions, means, covariances = mixture
    mean = means[0] + proportions @ (means - means[0])
    within = np.tensordot(proportions, covariances, 1)
    between = (proportions * (means - mean).T) @ (means - mean)
    return mean, within + between


def after_one_step(points: Floats, mixture: Mixture, ridge: float) -> Mixture:
    proportions, means, covariances = m_step(points, e_step(points, mixture))
    return Mixture(proportions, means, covariances + ridge * np.eye(points.shape[1]))


THRESHOLD = Convention(
    "likelihood_threshold", "The gain in mean log-likelihood below which EM stops: 0.001 unless it is larger"
)
USUAL_THRESHOLD = 1e-3
LITTLE = 10  # times the threshold: after a small gain, EM may leave a plateau and gain more again

WELL_FORMED = form_clause(
    "mixture", "The answer is (proportions, means, covariances): finite, and of shapes k, k×d and k×d×d."
)
PARAMETERS = Clause(
    "mixture.parameters",
    "The proportions are not negative, and sum to 1. Each covariance is symmetric, with no negative variance "
    "in any direction.",
    "modèle de mélange",
    SOURCE,
)
MEAN = Clause(
    "mixture.mean", "As after any M step, Σ πⱼ·μⱼ is the mean g of the points.", "centre de gravité", SOURCE
)
COVARIANCE = Clause(
    "mixture.covariance",
    "As after any M step, Σ πⱼ·(Σⱼ + (μⱼ − g)(μⱼ − g)ᵀ) is the covariance of the points: this is the inertia "
    "identity. One small constant may be added to every diagonal.",
    "théorème de Huygens",
    SOURCE,
)
SETTLED = Clause(
    "mixture.settled",
    "One more iteration of EM raises the mean log-likelihood by at most 0.01, or by 10 times a larger "
    "declared threshold.",
    "convergence",
    SOURCE,
)
COMPONENTS = Clause(
    "mixture.components",
    "Components that start equal stay equal for ever. So a program does not end with two equal components in "
    "most of its runs.",
    "nombre de composantes",
    INTERFACE,
)
PRECISION = precision_clause("mixture")


@requires(WELL_FORMED)
def check_mixture(
    answer: Any,
    points: ArrayLike,
    k: int | None = None,
    seed: Any = None,
    *,
    conventions: Conventions | None = None,
) -> Verdict:
    """Could EM stop at these (proportions, means, covariances)? Any `seed` may lead to any valid answer.

    >>> check_mixture(([1], [2], [4]), points=[0, 2, 4], k=1)
    mixture.covariance fails: entry [0, 0] of the mixture's covariance is 4, but that of the points is 2.66667
    """
    space, declared = Space(points), validated(conventions)
    if k is not None:
        check_k(k, space.n)
    mixture = read_mixture(answer, k, space.data.shape[1])
    cloud, (mean, covariance) = m_step(space.data, np.ones((space.n, 1))), moments(mixture)
    limit = LITTLE * max(USUAL_THRESHOLD, declared.get(THRESHOLD.name, 0))
    spread = np.ptp(space.data, axis=0).max() or np.inf

    def clauses(tolerance: Tolerance) -> Iterator[Verdict]:
        margins = step_margins(space, cloud, np.zeros((space.n, 1)), tolerance)
        yield (parameters := _parameters(mixture, margins.covariances.max(), tolerance))
        yield _mean(mean, cloud.means[0], 2 * margins.means[0], spread)

        def with_ridge(ridge: float) -> Verdict:
            required = cloud.covariances[0] + ridge * np.eye(len(mean))
            leeway = 2 * margins.covariances[0] + tolerance.margin(ridge)
            identity = _covariance(covariance, required, leeway, spread**2 + ridge)
            return Verdict.of([identity, _settled(space, mixture, ridge, limit)]) if parameters else identity

        yield under_some_ridge(declared, covariance - cloud.covariances, 2 * margins.covariances, with_ridge)

    return under_tolerance(clauses, tolerance_for(declared, space, mixture.means), PRECISION)


def has_equal_components(mixture: Mixture) -> bool:
    shapes = np.hstack([mixture.means, mixture.covariances.reshape(len(mixture.means), -1)])
    is_same = np.isclose(shapes[:, None], shapes, rtol=1e-9, atol=0).all(axis=2)
    return bool(is_same.sum() > len(shapes))


def check_components(runs: Sequence[Mixture]) -> Verdict:
    """One run with equal components is a fixed point of EM, and may be bad luck. Most of them cannot be."""
    count = sum(map(has_equal_components, runs))
    if count > max(2, len(runs) / 2):
        return COMPONENTS.fails(
            "{count} of {runs} runs end with two equal components", count=count, runs=len(runs)
        )
    return COMPONENTS.holds()


def _parameters(mixture: Mixture, floor: float, tolerance: Tolerance) -> Verdict:
    proportions, _, covariances = mixture
    if at := first(proportions < 0):
        return PARAMETERS.fails("component {j} has the proportion {got}", j=at[0], got=proportions[at])
    if tolerance.differ(proportions.sum(), 1.0):
        return PARAMETERS.fails("the proportions sum to {got}, not 1", got=proportions.sum())
    if at := first_asymmetric(covariances):
        return PARAMETERS.fails("the covariance of component {j} is not symmetric", j=at[0])
    variances = np.linalg.eigvalsh(covariances)
    if at := first(variances[:, 0] < -tolerance.margin(variances[:, -1], floor)):
        return PARAMETERS.fails(
            "in some direction, component {j} has the variance {got}", j=at[0], got=variances[at[0], 0]
        )
    return PARAMETERS.holds()


def _mean(got: Floats, required: Floats, margins: Floats, size: float) -> Verdict:
    def witness(_: int) -> Witness:
        return Witness(
            "the mixture's mean is {got}, but that of the points is {required}", got=got, required=required
        )

    return compare(MEAN, got, required, margins, witness, size)


def _covariance(got: Floats, required: Floats, margins: Floats, size: float) -> Verdict:
    def witness(row: int, column: int) -> Witness:
        return Witness(
            "entry [{row}, {column}] of the mixture's covariance is {got}, but that of the points is "
            "{required}",
            row=row,
            column=column,
            got=got[row, column],
            required=required[row, column],
        )

    return compare(COVARIANCE, got, required, margins, witness, size)


def _settled(space: Space, mixture: Mixture, ridge: float, limit: float) -> Verdict:
    likelihoods = _next_likelihoods(space.data, mixture, ridge)
    before, after = next(likelihoods, None), next(likelihoods, None)
    if before is None or after is None:
        return SETTLED.is_undecided(
            "a component is shrinking onto a few points or onto a line, where the likelihood has no maximum"
        )
    gain = after - before
    if gain <= limit:
        return SETTLED.holds()
    if gain <= LITTLE * limit and next(likelihoods, np.inf) - after > gain:
        return SETTLED.is_undecided(
            "one more iteration gains {gain}, but the gains are growing: EM may have stopped on a plateau",
            gain=gain,
        )
    return SETTLED.fails(
        "one more iteration raises the mean log-likelihood from {before} to {after}",
        before=before,
        after=after,
    )


def _next_likelihoods(points: Floats, mixture: Mixture, ridge: float) -> Iterator[float]:
    """That of the mixture, then after each iteration, for as long as it has a density."""
    while all(np.isfinite(part).all() for part in mixture):
        mixture = Mixture(*(part[mixture.proportions > 0] for part in mixture))
        if not all(map(is_invertible, mixture.covariances)):
            return
        yield log_likelihood(points, mixture)
        mixture = after_one_step(points, mixture, ridge)
