from scipy.spatial.distance import pdist

from clusterspec import spec
from clusterspec.spec.core.tolerance import FLOAT64
from tests.spec.helpers import LENGTHS, last_accepted


def test_centers_found_from_a_table_may_lose_the_digits_of_its_spread():
    """The two classes share their center, so that Huygens' theorem leaves the root of a rounding."""
    table, blur = pdist([[-4], [4], [0]]), (8 * 3 * FLOAT64.unit * 8**2) ** 0.5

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
