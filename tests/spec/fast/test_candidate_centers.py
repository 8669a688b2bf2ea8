import numpy as np
import pytest

from clusterspec.spec.core.space import Space
from clusterspec.spec.core.tolerance import FLOAT32, FLOAT64
from clusterspec.spec.fast.candidate_centers import nearest_centers
from tests.spec.scan_paths import scan_path


@pytest.mark.parametrize("tolerance", [FLOAT64, FLOAT32])
@pytest.mark.parametrize(("offset", "scale"), [(0, 1), (0, 2.0**-40), (2.0**30, 1), (2.0**30, 2.0**40)])
@pytest.mark.parametrize("last", [3, -1e6])
def test_the_screen_keeps_every_nearest_center(tolerance, offset, scale, last):
    """On a grid, so that many points are tied, or nearly so."""
    random = np.random.default_rng(0)
    noise = random.normal(size=(300, 2)) * 10.0 ** random.integers(-12, 0, (300, 1))
    space = Space((random.integers(-3, 6, (300, 2)) + noise + offset) * scale)
    centers = (np.array([(0, 0), (2, 0), (0, 2), (4, 4), (last, 0)]) + offset) * scale
    for slack in 0, 1e-5 * scale, 0.3 * scale:
        with scan_path("replay"):
            required = nearest_centers(space, centers, tolerance, slack)
        with scan_path("blocked", BLOCK=400):
            np.testing.assert_array_equal(nearest_centers(space, centers, tolerance, slack), required)
