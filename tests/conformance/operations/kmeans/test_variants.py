import numpy as np
import pytest

from clusterspec.conformance.grading.labs.narrowed import narrowed


@pytest.mark.parametrize(
    ("centers", "broken"), [([0.5, 5], None), ([0, 5], "kmeans.center-is-mean"), ([], "kmeans.well-formed")]
)
def test_centers_alone_are_judged(centers, broken):
    arguments = {"points": np.array([[0.0], [1.0], [5.0]]), "k": 2}
    verdict = narrowed("kmeans", ("centers",), False).judge(centers, arguments, {}).verdict
    assert (verdict.clause.id if verdict.failed else None) == broken
