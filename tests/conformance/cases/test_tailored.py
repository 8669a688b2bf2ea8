import pytest

from clusterspec.spec.core.metric import metrics
from tests.conformance.engines import clusterspec, failures, record_of, write

BY_SCIPY = """
    from scipy.spatial.distance import cdist

    def distances(points, metric):
        assert metric in CONVENTIONS["metrics"]
        return cdist(points, points, {used})
"""
ASSIGN = """
    CONVENTIONS = {{"precision": "float32"}}

    def assign(points, centers):
        x, c = points.astype("f"), centers.astype("f")
        return ({squares}).argmin(axis=1)
"""


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def declaring(*names, used="metric"):
    return write("mine.py", BY_SCIPY.format(used=used), f"CONVENTIONS = {{'metrics': {list(names)}}}")


def test_an_engine_is_sent_the_metrics_that_it_declares_as_it_spells_them():
    names = [name.replace("manhattan", "cityblock") for name in metrics().by_name]
    assert "8 clauses hold" in clusterspec("run", declaring(*names))
    assert "clauses hold" in clusterspec("run", declaring("cosine"))


@pytest.mark.parametrize(
    ("asked", "used"), [("cosine", "correlation"), ("jaccard", "hamming"), ("chebyshev", "cityblock")]
)
@pytest.mark.slow
def test_another_metric_under_the_name_is_caught_and_replayed(asked, used):
    example = failures(record_of(declaring(asked, used=repr(used))))["distances.value"].counterexample
    assert example.arguments["metric"] == asked and example.size <= 3
    assert "distances.value" in clusterspec("replay", "mine.py", example.case, status=1)


def test_an_unknown_metric_is_named():
    assert "did you mean 'cosine'" in clusterspec("run", declaring("cosin"), status=1)


def test_offsets_suit_the_precision():
    right = ASSIGN.format(squares="((x[:, None] - c) ** 2).sum(axis=2)")
    cancelling = ASSIGN.format(squares="(x**2).sum(axis=1)[:, None] + (c**2).sum(axis=1) - 2 * x @ c.T")
    assert not failures(record_of(write("right.py", right)))
    assert failures(record_of(write("wrong.py", cancelling))).keys() == {"assign.precision"}
