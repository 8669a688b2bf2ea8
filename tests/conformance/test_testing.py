"""What an author uses in their own test suite."""

import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings

from clusterspec.conformance import strategies
from clusterspec.engines import vectorized
from clusterspec.spec import check_centroids, check_cophenetic, check_dissimilarity, check_linkage
from tests.conformance.engines import DISTANCES, WPGMA, write
from tests.support import command

pytestmark = pytest.mark.slow

QUICK = settings(derandomize=True, max_examples=40, deadline=None, database=None)


def run_pytest(folder, *words):
    command = [sys.executable, "-m", "pytest", "-p", "no:cacheprovider", "-v", *words]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False).stdout


def two_lines(folder, engine):
    lines = (
        "from clusterspec.conformance.testing import conformance_tests",
        f"test_it = conformance_tests({engine})",
    )
    write(folder / "test_mine.py", *lines)


def test_two_lines_give_a_test_for_each_clause(tmp_path):
    two_lines(tmp_path, repr(str(WPGMA)))
    output = run_pytest(tmp_path, "-n", "2")
    assert "FAILED test_mine.py::test_it[linkage.height]" in output and "that is WPGMA" in output
    assert "PASSED test_mine.py::test_it[linkage.no-inversion]" in output
    assert "SKIPPED test_mine.py::test_it[cut.first-merges]" in output
    assert "2 failed, 4 passed" in output
    assert "= 1 failed, " in run_pytest(tmp_path, "-k", "linkage.height")


def test_the_failures_of_a_baseline_are_strict_expected_failures(tmp_path):
    def outcome(refused):
        picky = DISTANCES.replace("return", f"assert len(points) not in {refused}\n        return")
        write(tmp_path / "mine.py", picky)
        if not (tmp_path / "old.json").exists():
            command("run", tmp_path / "mine.py", "--json", tmp_path / "old.json", status=1)
        return run_pytest(tmp_path)

    two_lines(tmp_path, "'mine.py', 'distances', baseline='old.json'")
    assert "7 passed, 1 xfailed" in outcome([3])
    assert "1 failed, 7 passed" in (spread := outcome([3, 4])) and "more of the same cases fail" in spread
    assert "1 failed, 7 passed" in (fixed := outcome([])) and "XPASS(strict)" in fixed
    assert "8 failed" in outcome(range(1000))


def test_an_engine_with_nothing_to_check_does_not_pass_by_skipping(tmp_path):
    write(tmp_path / "mine.py", "def linkages(points, method): ...")
    two_lines(tmp_path, "'mine.py', 'linkage'")
    output = run_pytest(tmp_path)
    assert "8 failed" in output and "did you mean linkage?" in output


def test_other_suites_never_load_us(tmp_path):
    write(tmp_path / "test_other.py", "import sys\ndef test(): assert 'clusterspec' not in sys.modules")
    assert "1 passed" in run_pytest(tmp_path)


@QUICK
@given(strategies.clouds(min_size=5, max_size=5), strategies.partitions(5), strategies.weights(5))
def test_clouds_partitions_and_weights_are_valid_inputs(points, labels, weights):
    assert np.isclose(weights.sum(), 1) and set(labels) == set(range(labels.max() + 1))
    assert check_centroids(vectorized.centroids(points, labels, weights), points, labels, weights)
    assert check_linkage(vectorized.linkage(points=points, method="ward"), "ward", points)


@QUICK
@given(strategies.tables(), strategies.hierarchies(inversions=True))
def test_tables_and_hierarchies_are_valid_inputs(table, merges):
    assert check_dissimilarity(table)
    assert check_cophenetic(vectorized.cophenetic(merges), merges)
