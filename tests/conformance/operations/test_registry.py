"""Operations as plugins: refused when incomplete, and otherwise at home in every command."""

import json
import os
import pickle
import subprocess
import sys
import tomllib
from dataclasses import replace

import pytest
from click.testing import CliRunner

from clusterspec.conformance.cli import main
from clusterspec.conformance.operations import Cases, arguments
from clusterspec.conformance.operations.core.registry import operation_named, operations
from clusterspec.conformance.operations.core.validation import NEEDED, validated
from clusterspec.conformance.run import runner
from clusterspec.spec import CLAUSES, InputError
from tests.conformance.engines import write
from tests.support import ROOT

PLUGIN = ROOT / "examples/plugin"
DUNN = """
    import math
    from itertools import combinations

    def dunn(points, labels):
        pairs = list(combinations(range(len(points)), 2))
        gaps = [math.dist(points[x], points[y]) for x, y in pairs if labels[x] != labels[y]]
        widths = [math.dist(points[x], points[y]) for x, y in pairs if labels[x] == labels[y]]
        return min(gaps) / max(widths)
"""
MEAN_WIDTH = DUNN.replace("max(widths)", "(sum(widths) / len(widths))")


@pytest.mark.parametrize("field", NEEDED)
def test_an_operation_is_refused_by_the_name_of_what_it_lacks(field):
    with pytest.raises(InputError, match=f"lacks its '{field}'"):
        validated(replace(operation_named("cut"), **{field: None}))


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"cases": Cases()}, "lacks cases that give 'merges'"),
        ({"cases": Cases(rounds=0)}, "lacks cases"),
        ({"clauses": (CLAUSES["cut.first-merges"],)}, "lacks a form_clause"),
        ({"marked": (CLAUSES["linkage.height"],)}, "linkage.height, which is not among its clauses"),
        ({"arguments": ("merges", "k")}, "a tuple of Arguments"),
        ({"arguments": (arguments.K,)}, "lacks an argument that holds its data"),
        ({"check": lambda labels, merges: None}, "needs a check that takes"),
        ({"name": "my cut"}, "a name that a function can have"),
    ],
)
def test_an_operation_whose_parts_do_not_fit_is_refused(changes, said):
    with pytest.raises(InputError, match=said):
        validated(replace(operation_named("cut"), **changes))


def test_a_clause_that_is_examined_but_not_listed_cannot_go_unreported():
    cut = operation_named("cut")
    with pytest.raises(InputError, match="examines cut.class-count"):
        replace(cut, clauses=(cut.form, *cut.marked)).judge([0, 0], {"merges": [[0, 1, 1, 2]], "k": 2}, {})


def test_another_process_finds_an_operation_by_its_name():
    assert all(pickle.loads(pickle.dumps(each)) is each for each in operations().values())


@pytest.fixture
def with_plugin(tmp_path):
    """Run a module in an environment where the example's entry points are installed."""
    entries = tomllib.loads((PLUGIN / "pyproject.toml").read_text())["project"]["entry-points"]["clusterspec"]
    (metadata := tmp_path / "site/example-1.dist-info").mkdir(parents=True)
    write(metadata / "METADATA", "Name: example", "Version: 1")
    write(metadata / "entry_points.txt", "[clusterspec]", *map(" = ".join, entries.items()))
    environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(metadata.parent), str(PLUGIN)])}

    def run(*words, module="clusterspec", status=0):
        done = subprocess.run(
            [sys.executable, "-m", module, *words],
            cwd=tmp_path,
            env=environment,
            capture_output=True,
            text=True,
        )
        assert done.returncode == status, done.stdout + done.stderr
        return " ".join((done.stdout + done.stderr).split())

    (tmp_path / "class").mkdir()
    write(tmp_path / "class/right.py", DUNN)
    write(tmp_path / "class/wrong.py", MEAN_WIDTH)
    return run


@pytest.mark.slow
def test_a_plugins_operation_is_run_shrunk_and_reported(with_plugin, tmp_path):
    reports = "--json r.json --html r.html --junit r.xml --markdown r.md".split()  # noqa: SIM905
    output = with_plugin("run", "class/right.py", "class/wrong.py", *reports, status=1)
    assert "right 2 clauses hold" in output and "FAIL wrong: dunn.value" in output
    [failure] = [row for row in json.loads((tmp_path / "r.json").read_text())["results"] if row["failures"]]
    assert failure["counterexample"]["size"] == 4
    for report in reports[1::2]:
        assert "over the largest diameter" in (tmp_path / report).read_text(encoding="utf-8")
    assert "dunn points, labels" in (listed := with_plugin("list")) and "canberra" in listed
    assert "indice de Dunn" in with_plugin("explain", "dunn")


@pytest.mark.slow
def test_a_plugins_operation_is_tested_and_graded(with_plugin, tmp_path):
    test = "from clusterspec.conformance.testing import conformance_tests as tests"
    write(
        tmp_path / "test_it.py", test, "check = tests('class/wrong.py', 'dunn')", "test_it = check; del tests"
    )
    assert "1 failed, 1 passed" in with_plugin("test_it.py", module="pytest", status=1)
    question = (
        'name = "q"\nfunction = "dunn"\noperation = "dunn"\narguments = ["points", "labels"]\nmarks = 10'
    )
    write(tmp_path / "lab.toml", "[[question]]", question)
    with_plugin("grade", "lab.toml", "class", "--out", "out")
    _, right, wrong = (line.split(",") for line in (tmp_path / "out/grades.csv").read_text().splitlines())
    assert right[1:] == ["10", "10", ""] and float(wrong[1]) <= 5 and wrong[3] == ""


def test_an_error_in_a_plugin_is_no_verdict(monkeypatch):
    monkeypatch.setattr(runner, "suite", lambda *arguments: 1 / 0)
    result = CliRunner().invoke(main, ["run", "naive", "-k", "cut"])
    assert result.exit_code == 2 and "ZeroDivisionError" in result.output and __file__ in result.output
