import numpy as np
import pytest

from clusterspec import spec
from clusterspec.engines import vectorized
from clusterspec.engines.naive import partitions
from clusterspec.spec import check_linkage_labels, linkage_labels
from clusterspec.spec.methods import METHODS
from tests.exact import partition_after
from tests.spec.helpers import peak_bytes
from tests.spec.shapes import points_of
from tests.spec.small_inputs import CLOUDS, SIX, labels_of, problems


def test_a_search_past_its_bound_is_undecided_and_neither_passes_nor_fails():
    table = 1 - np.eye(18)
    table[0, 1] = table[1, 0] = 2
    verdict = spec.check_linkage_labels([0] * 16 + [1, 2], "complete", 3, dissimilarity=table)
    assert verdict.undecided and not verdict and not verdict.failed


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.slow
def test_exactly_the_reachable_partitions_are_accepted(method):
    for exact, arguments in [*problems(method, CLOUDS), *problems(method, [SIX])]:
        valid = [rows for rows, is_valid in exact.tables() if is_valid]
        for k in range(1, exact.n + 1):
            reachable = {partition_after(rows, exact.n - k) for rows in valid}
            for classes in partitions(exact.n, k):
                verdict = check_linkage_labels(labels_of(classes), method, k, **arguments)
                assert verdict.status == (
                    "pass" if frozenset(map(frozenset, classes)) in reachable else "fail"
                )


@pytest.mark.parametrize(
    ("method", "labels", "table"),
    [
        # A pair with a rival cannot stand for the others.
        ("complete", "00110", "1322421111"),
        ("complete", "11011", "2213422431"),
        ("complete", "00012", "3193191399"),
        ("complete", "012022", "432234314311322"),
        ("complete", "011111", "913933193191131"),
        # The search goes on past classes that it has met.
        ("average", "110111", "191919113313931"),
        # The same classes, merged in another order, are at other dissimilarities.
        ("weighted", "000001", "911391913319931"),
        ("weighted", "011112", "332232122243124"),
    ],
)
def test_labels_that_few_tie_breaks_reach_are_accepted(method, labels, table):
    assert check_linkage_labels(list(labels), method, len(set(labels)), dissimilarity=list(map(int, table)))


def test_where_merges_may_invert_even_a_pair_with_no_rival_may_have_to_wait():
    points = [(4, 2, 1), (2, 0, 2), (1, 1, 2), (0, 3, 0), (2, 4, 3), (2, 3, 1), (4, 1, 1)]
    assert check_linkage_labels([0, 0, 0, 1, 1, 1, 0], "centroid", 2, points)


@pytest.mark.parametrize(
    ("bound", "value", "status"),
    [
        ("MOST_RETRIES", 3000, "fail"),
        ("MOST_RETRIES", 2, "undecided"),
        ("MOST_ENTRIES", 6**2 * 5, "undecided"),
    ],
)
def test_a_search_that_is_cut_short_is_undecided(bound, value, status, monkeypatch):
    table = 1 - np.eye(6)
    table[0, 1] = table[1, 0] = 2
    monkeypatch.setattr(linkage_labels, bound, value)
    verdict = check_linkage_labels([0, 0, 0, 0, 1, 2], "complete", 3, dissimilarity=table)
    assert verdict.status == status
    cause = {"MOST_RETRIES": "there are too many tie-breaks", "MOST_ENTRIES": "6 points are too many"}[bound]
    assert (f"is undecided: {cause}" in repr(verdict)) == verdict.undecided


def test_a_size_limit_is_not_blamed_on_ties():
    verdict = check_linkage_labels([0] * 1299 + [1], "average", 2, np.arange(1300) ** 2)
    assert verdict.undecided and str(verdict.witness).startswith("1300 points are too many")


@pytest.mark.parametrize(("tables", "status"), [(2, "pass"), (1.9, "undecided")])
def test_one_run_looks_at_the_table_once_a_merge(tables, status, monkeypatch):
    monkeypatch.setattr(linkage_labels, "MOST_ENTRIES", tables * 4**2)
    assert check_linkage_labels([0, 0, 0, 1], "single", 2, [0, 1, 3, 7]).status == status


def test_a_search_among_ties_keeps_one_table():
    points = points_of("grid", 200, 2)
    labels = vectorized.linkage_labels(points, method="average", k=3)
    assert peak_bytes(lambda: spec.check_linkage_labels(labels, "average", 3, points)) < 8 * 200**2 * 10
