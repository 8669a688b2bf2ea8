from itertools import groupby, islice

import numpy as np
import pytest
from sklearn.mixture import GaussianMixture

from clusterspec.engines import naive
from clusterspec.spec import check_mixture

RNG = np.random.default_rng(0)
POINTS = np.vstack([RNG.normal(size=(60, 2)) * [3, 0.3], RNG.normal(size=(40, 2)) * [0.3, 3]])


def fitted(**parameters):
    model = GaussianMixture(2, random_state=0, **parameters).fit(POINTS)
    return model.weights_, model.means_, model.covariances_


def blame(answer, **conventions):
    verdict = check_mixture(answer, POINTS, 2, conventions=conventions)
    return verdict.clause and verdict.clause.id.partition(".")[2]


@pytest.mark.parametrize("ridge", [0, 1e-6, 1e-2])
def test_scikit_learn_with_its_ridge(ridge):
    verdict = check_mixture(fitted(reg_covar=ridge), POINTS, 2)
    assert verdict and verdict.conventions["covariance_ridge"][0] == ridge


def test_an_early_stop_keeps_the_moments_but_is_not_settled():
    start = naive.em.Mixture(np.full(2, 0.5), np.zeros((2, 2)), np.array([np.diag([2, 1]), np.diag([1, 2])]))
    _, answer, _ = next(naive.em_iterations(POINTS, start))
    assert blame(answer) == "settled"
    assert blame(answer, likelihood_threshold=1) is None


def test_a_stop_on_a_plateau_is_undecided():
    start = naive.em.Mixture(
        np.full(2, 0.5), np.zeros((2, 2)), np.array([np.diag([1.0001, 1]), np.diag([1, 1.0001])])
    )
    steps = islice(naive.em_iterations(POINTS, start, threshold=-1), 30)
    statuses = [check_mixture(answer, POINTS, 2).status for _, answer, _ in steps]
    assert [status for status, _ in groupby(statuses)] == ["pass", "undecided", "fail", "pass"]


def test_each_fault_has_its_clause():
    proportions, means, covariances = fitted()
    assert blame((100 * proportions, means, covariances)) == "parameters"
    assert blame(([-1, 2], means, covariances)) == "parameters"
    assert blame((proportions, means, -covariances)) == "parameters"
    assert blame((proportions, means, np.triu(covariances))) == "parameters"
    assert blame((proportions, means + 0.1, covariances)) == "mean"
    assert blame((proportions, means, covariances * np.eye(2))) == "covariance"
    assert blame(([1], means[:1], covariances[:1])) == blame(([], [], [])) == "well-formed"


def test_a_component_on_one_point_leaves_the_end_undecided():
    assert check_mixture(([2 / 3, 1 / 3], [1, 9], [1, 0]), [0, 2, 9], 2).undecided


def test_a_component_with_no_weight_is_left_out():
    assert check_mixture(([1, 0], [1, 50], [1, 0]), [0, 2], 2)
