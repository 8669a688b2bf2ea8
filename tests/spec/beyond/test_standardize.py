import numpy as np
import pytest

from clusterspec.spec import InputError, check_standardize

POINTS = [[1, 7], [2, 7], [3, 7]]


def test_the_divisor_is_inferred_unless_it_is_declared():
    sample = [[-1, 0], [0, 0], [1, 0]]
    assert check_standardize(sample, POINTS).conventions["deviation_divisor"] == ("n-1",)
    assert check_standardize(np.multiply(sample, 1.5**0.5), POINTS).conventions["deviation_divisor"] == ("n",)
    assert check_standardize(sample, POINTS, conventions={"deviation_divisor": "n"}).failed


def test_one_divisor_serves_every_column():
    assert check_standardize([[-1, -(0.5**0.5)], [1, 0.5**0.5]], [[0, 0], [1, 1]]).failed


@pytest.mark.parametrize("filler", [0, 7, 0.5, np.nan, np.inf, None])
def test_a_constant_column_is_free_and_no_other_is(filler):
    assert check_standardize([[0, filler], [0.5, filler], [1, filler]], POINTS, "min-max")
    assert check_standardize([[0, 0], [0.5, 0], [filler, 0]], POINTS, "min-max").failed


def test_each_column_has_its_own_margin():
    points = [[0, 2.0**40], [1e-9, 2.0**41], [3e-9, 2.0**41]]
    assert check_standardize([[0, 0], [1 / 3, 1], [1, 1]], points, "min-max")
    assert check_standardize([[0, 0], [0.333, 1], [1, 1]], points, "min-max").witness.point == 1


def test_a_column_that_only_rounding_spreads_is_undecided():
    assert check_standardize([0, 0], [0.3, 0.1 + 0.2]).undecided


def test_an_unknown_scaling():
    with pytest.raises(InputError, match="did you mean 'min-max'"):
        check_standardize(None, POINTS, "minmax")
