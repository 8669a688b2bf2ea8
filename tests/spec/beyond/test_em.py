import numpy as np
import pytest
from scipy.stats import multivariate_normal

from clusterspec.engines import naive, vectorized
from clusterspec.spec import InputError, check_mixture_step, check_responsibilities

POINTS = np.random.default_rng(0).normal(size=(12, 2))
MIXTURE = {
    "proportions": [0.25, 0.75],
    "means": np.array([[-1, 0], [1, 0.5]]),
    "covariances": np.array([[[1, 0.5], [0.5, 2]], [[0.5, 0], [0, 1]]]),
}


def test_bayes_rule_with_scipys_densities():
    weights = np.transpose(
        [p * multivariate_normal(m, c).pdf(POINTS) for p, m, c in zip(*MIXTURE.values(), strict=True)]
    )
    shares = weights / weights.sum(axis=1, keepdims=True)
    assert check_responsibilities(shares, POINTS, **MIXTURE)
    assert check_responsibilities(weights, POINTS, **MIXTURE).clause.id == "responsibilities.sum-to-one"
    assert check_responsibilities(shares[:, ::-1], POINTS, **MIXTURE).clause.id == "responsibilities.value"
    assert (
        check_responsibilities(shares.round(8), POINTS, **MIXTURE).clause.id == "responsibilities.precision"
    )


def test_a_far_point_still_has_one_answer():
    question = {"points": [1e6], "proportions": [0.5, 0.5], "means": [0, 1], "covariances": [1, 1]}
    assert check_responsibilities([[0, 1]], **question)
    assert check_responsibilities([[0.001, 0.999]], **question).failed


def test_shares_that_rounding_hides_are_undecided():
    assert check_responsibilities([[0.9, 0.1]], [0], [0.5, 0.5], [-1e9, 1e9], [1, 1]).undecided


@pytest.mark.parametrize("ridge", [0, 1e-9, 1e-6, 5e-4])
def test_a_round_ridge_is_inferred(ridge):
    proportions, means, covariances = naive.mixture_step(POINTS, **MIXTURE)
    verdict = check_mixture_step((proportions, means, covariances + ridge * np.eye(2)), POINTS, **MIXTURE)
    assert verdict and verdict.conventions["covariance_ridge"][0] == ridge


@pytest.mark.parametrize(
    ("added", "declared", "holds"), [(0.25, None, False), (0.25, 0.25, True), (1e-3, 0, False)]
)
def test_a_declared_ridge_is_enforced(added, declared, holds):
    proportions, means, covariances = naive.mixture_step(POINTS, **MIXTURE)
    conventions = {} if declared is None else {"covariance_ridge": declared}
    answer = proportions, means, covariances + added * np.eye(2)
    assert bool(check_mixture_step(answer, POINTS, **MIXTURE, conventions=conventions)) == holds


@pytest.mark.parametrize("added", [np.full((2, 2, 2), 1e-4), [1e-4 * np.eye(2), 2e-4 * np.eye(2)]])
def test_a_ridge_is_one_constant_on_the_diagonals_alone(added):
    proportions, means, covariances = naive.mixture_step(POINTS, **MIXTURE)
    assert check_mixture_step((proportions, means, covariances + added), POINTS, **MIXTURE).failed


@pytest.mark.parametrize(("scale", "offset"), [(1, 0), (2.0**-40, 0), (2.0**40, 0), (1, 2.0**30)])
@pytest.mark.parametrize(("part", "clause"), [(0, "proportions"), (1, "means"), (2, "covariances")])
def test_each_part_is_judged_at_any_scale(scale, offset, part, clause):
    question = {
        "points": POINTS * scale + offset,
        "proportions": MIXTURE["proportions"],
        "means": MIXTURE["means"] * scale + offset,
        "covariances": MIXTURE["covariances"] * scale**2,
    }
    answer = list(naive.mixture_step(**question))
    assert check_mixture_step(answer, **question)
    answer[part] = answer[part][::-1]
    verdict = check_mixture_step(answer, **question)
    assert verdict.failed and (offset or verdict.clause.id == f"mixture_step.{clause}")


def test_the_vectorized_step_in_many_blocks():
    points = np.random.default_rng(1).normal(size=(100_000, 2))
    assert check_mixture_step(vectorized.mixture_step(points, **MIXTURE), points, **MIXTURE)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"proportions": [1, 3]}, "sum to 1"),
        ({"proportions": [0, 1]}, "positive"),
        ({"means": [[0, 0]]}, "shape"),
        ({"covariances": [np.eye(2), np.ones((2, 2))]}, r"covariances\[1\] is not positive definite"),
        ({"covariances": [np.tri(2), np.eye(2)]}, r"covariances\[0\] is not symmetric"),
    ],
)
def test_a_mixture_with_no_density(change, message):
    with pytest.raises(InputError, match=message):
        check_responsibilities(None, POINTS, **MIXTURE | change)
