import numpy as np
import pytest

from clusterspec.spec import InputError, check_calinski_harabasz


@pytest.mark.parametrize("scale", [2.0**-70, 1, 2.0**110])
def test_the_index_has_no_unit(scale):
    points = np.array([0, 2, 6, 12]) * scale
    assert check_calinski_harabasz(6.4, points, ["a", "a", "b", "b"])
    assert check_calinski_harabasz(6.41, points, [0, 0, 1, 1]).clause.id == "calinski_harabasz.value"


@pytest.mark.parametrize("value", [1.0, np.inf])
def test_with_no_inertia_within_there_is_no_index(value):
    assert check_calinski_harabasz(value, [0, 0, 3], [0, 0, 1]).undecided


def test_an_inertia_that_rounding_hides_lets_no_wrong_value_pass():
    assert check_calinski_harabasz(1.0, [1, 1 + 1e-15, 3], [0, 0, 1]).undecided


@pytest.mark.parametrize("labels", [[0, 0, 0], [0, 1, 2]])
def test_it_needs_a_degree_of_freedom_on_each_side(labels):
    with pytest.raises(InputError, match="from 2 to n − 1"):
        check_calinski_harabasz(1, [0, 1, 3], labels)
