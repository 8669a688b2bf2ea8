import numpy as np
import pytest
from scipy.spatial.distance import squareform

from clusterspec.spec import InputError
from clusterspec.spec.core.tables import square_table


@pytest.mark.parametrize("length", [0, 1, 3, 6, 45])
def test_a_condensed_table_is_laid_out_as_scipy_does(length):
    condensed = np.arange(1.0, length + 1)
    assert square_table(condensed).tolist() == squareform(condensed).tolist()


def test_a_length_that_no_table_has_is_refused():
    with pytest.raises(InputError, match="this one has 4"):
        square_table([1, 2, 3, 4])
