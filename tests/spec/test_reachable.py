"""The search for a run that reaches given labels: its shortcuts lose none, and its bounds hold."""

import numpy as np
import pytest

from clusterspec.spec import check_cut, check_linkage_labels, linkage_labels
from clusterspec.spec.tree import read_tree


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
    assert ("is undecided: there are too many tie-breaks" in repr(verdict)) == verdict.undecided


@pytest.mark.parametrize(("tables", "status"), [(2, "pass"), (1.9, "undecided")])
def test_one_run_looks_at_the_table_once_a_merge(tables, status, monkeypatch):
    monkeypatch.setattr(linkage_labels, "MOST_ENTRIES", tables * 4**2)
    assert check_linkage_labels([0, 0, 0, 1], "single", 2, [0, 1, 3, 7]).status == status


def test_a_tree_is_cut_at_every_k():
    merges = [[3, 1, 1, 2], [0, 2, 2, 2], [4, 5, 3, 3], [7, 6, 4, 5]]
    cuts = [[0, 0, 0, 0, 0], [1, 0, 1, 0, 0], [2, 1, 2, 1, 0], [2, 1, 3, 1, 0], [3, 2, 4, 1, 0]]
    for k, labels in enumerate(cuts, start=1):
        assert read_tree(merges).labels(k).tolist() == labels
        assert check_cut(labels, merges, k)


@pytest.mark.parametrize(
    ("heights", "labels", "k", "is_excused"),
    [([1, 2, 2], "0011", 3, False), ([1, 1, 2], "0011", 3, True), ([1, 1, 1], "0000", 2, True)],
)
def test_a_merge_too_many_is_among_the_first_only_if_it_is_tied_with_them(heights, labels, k, is_excused):
    merges = np.column_stack([[(0, 1), (2, 3), (4, 5)], heights, [2, 2, 4]])
    faults = {part.clause.id for part in check_cut(list(labels), merges, k).parts if part.failed}
    assert "cut.class-count" in faults and ("cut.first-merges" not in faults) == is_excused
