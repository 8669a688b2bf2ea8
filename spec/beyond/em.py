"""One iteration of EM: the E step shares the points, and the M step fits each component to its shares."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..core.answers import form_clause, read_numbers, requires
from ..core.arrays import Floats
from ..core.conventions import Conventions, tolerance_for, validated
from ..core.space import Space
from ..core.tolerance import Tolerance, precision_clause, under_tolerance
from ..core.verdict import Clause, Verdict
from ..core.witness import Witness
from . import em_margins
from .em_margins import responsibility_margins, step_margins, under_some_ridge
from .gaussians import SOURCE, Mixture, e_step, given_mixture, m_step, read_mixture
from .margins import compare

RIDGE = em_margins.RIDGE  # the convention of this chapter and the next

SHARES_WELL_FORMED = form_clause(
    "responsibilities",
    "The answer is finite numbers, with a row for each point and a column for each component.",
)
SUM = Clause("responsibilities.sum-to-one", "The responsibilities of a point sum to 1.", "étape E", SOURCE)
SHARES = Clause(
    "responsibilities.value",
    "The responsibility of component j for x is πⱼ·N(x; μⱼ, Σⱼ), over the sum of those of all the "
    "components. N is the Gaussian density.",
    "probabilité a posteriori",
    SOURCE,
)
SHARES_PRECISION = precision_clause("responsibilities")

WELL_FORMED = form_clause(
    "mixture_step",
    "The answer is (proportions, means, covariances), finite and of the shapes that were given.",
)
PROPORTIONS = Clause(
    "mixture_step.proportions", "A new proportion is the mean of its responsibilities.", "étape M", SOURCE
)
MEANS = Clause(
    "mixture_step.means",
    "A new mean is the mean of the points, weighted by the component's responsibilities.",
    "étape M",
    SOURCE,
)
COVARIANCES = Clause(
    "mixture_step.covariances",
    "A new covariance is the mean of (x − μ)(x − μ)ᵀ, weighted in the same way, where μ is the new mean. One "
    "small constant may be added to every diagonal.",
    "étape M",
    SOURCE,
)
PRECISION = precision_clause("mixture_step")


@requires(SHARES_WELL_FORMED)
def check_responsibilities(
    responsibilities: Any,
    points: ArrayLike,
    proportions: ArrayLike,
    means: ArrayLike,
    covariances: ArrayLike,
    *,
    conventions: Conventions | None = None,
) -> Verdict:
    """Is each point shared among the components by Bayes' rule?

    >>> check_responsibilities([[0.5, 0.5]], [1], proportions=[0.25, 0.75], means=[0, 2], covariances=[1, 1])
    responsibilities.value fails: the responsibility of component 0 for point 0 should be 0.25, not 0.5
    """
    space, declared = Space(points), validated(conventions)
    mixture = given_mixture(proportions, means, covariances, space.data.shape[1])
    got, required = read_numbers(responsibilities, space.n, len(mixture.means)), e_step(space.data, mixture)
    sums = got.sum(axis=1)

    def about_sum(x: int) -> Witness:
        return Witness("the responsibilities for point {point} sum to {got}, not 1", point=x, got=sums[x])

    def about_share(x: int, j: int) -> Witness:
        return Witness(
            "the responsibility of component {j} for point {point} should be {required}, not {got}",
            j=j,
            point=x,
            got=got[x, j],
            required=required[x, j],
        )

    def clauses(tolerance: Tolerance) -> Iterator[Verdict]:
        margins = responsibility_margins(space, mixture, tolerance) + tolerance.relative
        yield compare(SUM, sums, np.ones(space.n), margins.sum(axis=1), about_sum)
        yield compare(SHARES, got, required, margins, about_share)

    return under_tolerance(clauses, tolerance_for(declared, space, got), SHARES_PRECISION)


@requires(WELL_FORMED)
def check_mixture_step(
    answer: Any,
    points: ArrayLike,
    proportions: ArrayLike,
    means: ArrayLike,
    covariances: ArrayLike,
    *,
    conventions: Conventions | None = None,
) -> Verdict:
    """Are these the (proportions, means, covariances) after one E step and one M step?"""
    space, declared = Space(points), validated(conventions)
    before = given_mixture(proportions, means, covariances, space.data.shape[1])
    got = read_mixture(answer, *before.means.shape)
    required = m_step(space.data, e_step(space.data, before))
    spreads = np.ptp(space.data, axis=0).max() or np.inf

    def clauses(tolerance: Tolerance) -> Iterator[Verdict]:
        margins = step_margins(space, required, responsibility_margins(space, before, tolerance), tolerance)

        def with_ridge(ridge: float) -> Verdict:
            lifted = required.covariances + ridge * np.eye(space.data.shape[1])
            leeway = margins.covariances + tolerance.margin(ridge)
            return _covariances(got.covariances, lifted, leeway, spreads**2 + ridge)

        yield _proportions(got, required, margins)
        yield _means(got, required, margins, spreads)
        yield under_some_ridge(
            declared, got.covariances - required.covariances, margins.covariances, with_ridge
        )

    return under_tolerance(clauses, tolerance_for(declared, space, got.means), PRECISION)


def _proportions(got: Mixture, required: Mixture, margins: Mixture) -> Verdict:
    def witness(j: int) -> Witness:
        return Witness(
            "the new proportion of component {j} should be {required}, not {got}",
            j=j,
            got=got.proportions[j],
            required=required.proportions[j],
        )

    return compare(PROPORTIONS, got.proportions, required.proportions, margins.proportions, witness)


def _means(got: Mixture, required: Mixture, margins: Mixture, size: float) -> Verdict:
    def witness(j: int, _: int) -> Witness:
        return Witness(
            "the new mean of component {j} should be {required}, not {got}",
            j=j,
            got=got.means[j],
            required=required.means[j],
        )

    return compare(MEANS, got.means, required.means, margins.means, witness, size)


def _covariances(got: Floats, required: Floats, margins: Floats, size: float) -> Verdict:
    def witness(j: int, row: int, column: int) -> Witness:
        return Witness(
            "in the new covariance of component {j}, entry [{row}, {column}] should be {required}, not {got}",
            j=j,
            row=row,
            column=column,
            got=got[j, row, column],
            required=required[j, row, column],
        )

    return compare(COVARIANCES, got, required, margins, witness, size)
