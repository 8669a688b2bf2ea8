import subprocess
import sys
from pathlib import Path

import pytest

from clusterspec.conformance.cases.rungs import SHAPES, TIMED, rungs
from clusterspec.conformance.operations.core.registry import operations
from clusterspec.conformance.protocol.worker import plain
from clusterspec.reports.html import html
from tests.conformance.engines import clusterspec, failures, record_of, write

CENTROIDS = """
    import numpy as np

    def centroids(points, labels):
        means = np.array([points[labels == c].mean(axis=0, dtype=float) for c in np.unique(labels)])
        return means + (len(points) in (1000, 2000) and {condition})
"""


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name, each in operations().items() if rungs(each, None, TIMED)])
def test_a_right_answer_holds_on_the_first_rung_of_every_shape(name):
    operation = operations()[name]
    for shape in SHAPES:
        for rung in rungs(operation, next(iter(operation.methods), None), shape)[:1]:
            case = next(rung._replace(n=400).cases(0))
            answer = plain(operation.reference(**case.arguments))
            precision = "float32" if shape.is_float32 else "float64"
            assert (
                case.is_valid
                and not operation.judge(answer, case.arguments, {"precision": precision})[1].failed
            )


@pytest.mark.slow
@pytest.mark.parametrize(
    ("shape", "condition"),
    [
        ("wide", "points.shape[1] > 15"),
        ("offset", "points.min() > 1e6"),
        ("duplicated", "len(set(points[:, 0].tolist())) < len(points) / 2 and points.min() < 0"),
        ("float32", "points.dtype == np.float32"),
    ],
)
def test_a_formula_that_switches_with_size_and_shape_is_caught(shape, condition):
    engine = write("mine.py", CENTROIDS.format(condition=condition), "CONVENTIONS = {'max_size': 1000}")
    record = record_of(engine, ladder_seconds=600)
    assert record.ladders[0].shapes[shape] == (0, "a wrong answer at n = 1,000")
    [example] = {result.counterexample.snippet for result in record.failures}
    printed = subprocess.run([sys.executable, "-c", example], capture_output=True, text=True, check=True)
    assert printed.stdout.startswith("[[")


@pytest.mark.slow
def test_a_large_failure_is_replayed_by_its_id():
    write("mine.py", CENTROIDS.format(condition="len(points) == 1000"), "CONVENTIONS = {'max_size': 1000}")
    output = clusterspec("run", "mine.py", "--large", "--budget", 600, "--html", "r.html", status=1)
    assert "a wrong answer at n = 1,000" in output and "n = 1,000" in Path("r.html").read_text("utf-8")
    assert "centroids.mean" in clusterspec("replay", "mine.py", "centroids/large-1000", status=1)


def test_a_late_import_is_not_timed_and_no_budget_is_too_small_for_a_curve():
    late = CENTROIDS.format(condition="False").replace(
        "means =", "len(points) == 500 and load()\n        means ="
    )
    engine = write("mine.py", late, "import functools, time\nload = functools.cache(lambda: time.sleep(1.5))")
    [ladder] = (record := record_of(engine, ladder_seconds=0.001)).ladders
    assert "<svg" in html(record)
    assert [n for n, _ in ladder.rungs] == [500, 1000, 2000] and ladder.exponent is not None


@pytest.mark.slow
def test_a_rung_that_loads_code_is_timed_again():
    late = CENTROIDS.format(condition="False").replace(
        "means =", "len(points) == 1000 and load()\n        means ="
    )
    engine = write(
        "mine.py",
        late,
        "import functools, time\nload = functools.cache(lambda: time.sleep(1))",
        'CONVENTIONS = {"max_size": 1000}',
    )
    [ladder] = record_of(engine, ladder_seconds=60).ladders
    assert dict(ladder.rungs)[1000] < 1


def test_refusing_float32_arrays_is_no_failure():
    strict = CENTROIDS.format(condition="False").replace(
        "means =", "assert points.dtype == float\n        means ="
    )
    record = record_of(write("mine.py", strict, "CONVENTIONS = {'max_size': 1000}"), ladder_seconds=600)
    assert not failures(record) and record.ladders[0].shapes["float32"] == (0, "an unsupported input")
