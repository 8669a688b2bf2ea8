"""An early stop that is not declared is told the declaration under which it passes."""

import json
import re

import pytest

from tests.conformance.engines import failures, record_of, write
from tests.support import ROOT

DEFAULT = """
from sklearn.cluster import KMeans

def kmeans(points, k, seed):
    model = KMeans(k, random_state=seed).fit(points)
    return model.cluster_centers_, model.labels_, model.inertia_
"""
SOURCES = {
    "relative_threshold": DEFAULT,
    "max_iterations": (ROOT / "tests/miniatures/wrong/kmeans_five_iterations.py").read_text(),
    "stopping_threshold": (ROOT / "tests/miniatures/wrong/kmeans_undeclared_threshold.py").read_text(),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", SOURCES)
def test_the_declaration_that_is_offered_makes_it_pass(name, tmp_path):
    found = failures(record_of(write(tmp_path / "before.py", SOURCES[name])))
    declaration = re.search(r"add (\{.*\}) to its CONVENTIONS", found["kmeans.settles"].diagnosis)[1]
    assert list(json.loads(declaration)) == [name]
    after = write(tmp_path / "after.py", SOURCES[name], f"CONVENTIONS = {declaration}")
    assert failures(record_of(after)).keys() <= {"kmeans.precision"}  # allclose also grows with the offset
