import functools

import numpy as np
import pytest
from scipy.spatial.distance import pdist

from clusterspec import spec
from clusterspec.engines import vectorized
from clusterspec.spec.core.tolerance import FLOAT64
from tests.spec.helpers import LENGTHS, SINGLE, last_accepted, peak_bytes


def test_centers_found_from_a_table_may_lose_the_digits_of_its_spread():
    """The two clusters share their center, so that Huygens' theorem leaves the root of a rounding."""
    table, blur = pdist([[-4], [4], [0]]), (2 * FLOAT64.growth(3) * FLOAT64.unit * 4**2) ** 0.5

    def check(value, table=table):
        return spec.check_class_dissimilarity(
            value, [0, 1], [2], "centroid", None, table, conventions=LENGTHS
        )

    assert last_accepted(check, blur)
    apart = pdist([[-4], [4], [2.0**-14]])
    assert last_accepted(lambda error: check(2.0**-14 + error, apart), blur**2 / 2 / 2.0**-14)
    assert check(0, pdist([[-4], [4], [2.0**-22]]))
    assert spec.check_class_dissimilarity(0, [0], [1], "single", [0, 0])


def test_one_class_dissimilarity_is_never_a_running_sum():
    verdict = spec.check_class_dissimilarity(0.5, [0], [1], "ward", [0, 2, 7, 17])
    assert verdict.conventions["ward_height"] == ("delta",)
    assert spec.check_class_dissimilarity(
        0.5, [0], [1], "ward", [0, 2, 7, 17], conventions={"ward_height": "n*delta"}
    ).failed


@pytest.mark.parametrize("offset", [0, 100])
@pytest.mark.parametrize("n", [100, 10_000, 200_000])
@pytest.mark.slow
def test_large_clusters_in_float32_let_no_plain_error_pass(n, offset):
    points = np.random.default_rng(0).normal(offset, size=(n, 3))
    a, b = np.arange(n).reshape(2, -1)
    sound, right = (
        np.linalg.norm(x[a].mean(axis=0) - x[b].mean(axis=0)) for x in (np.float32(points), points)
    )

    def check(value):
        return spec.check_class_dissimilarity(value, a, b, "centroid", points, conventions=SINGLE | LENGTHS)

    assert check(right) and not check(sound).failed and not check(2 * right)
    assert check(100.0).failed and check(100.0).clause.id == "class_dissimilarity.value"


@pytest.mark.parametrize("method", ["single", "average", "ward"])
def test_memory_is_linear(method):
    points = np.random.default_rng(0).normal(size=(3000, 1))
    a, b = np.arange(3000).reshape(2, -1)
    value = vectorized.class_dissimilarity(points, method=method, a=a, b=b)
    for given in {"points": points}, {"dissimilarity": pdist(points)}:
        check = functools.partial(spec.check_class_dissimilarity, value, a, b, method, **given)
        assert check()  # the first call that uses threads makes one large array, and frees it
        assert peak_bytes(check) < 8 * 1500**2 / 1.5
