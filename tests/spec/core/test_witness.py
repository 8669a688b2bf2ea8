import math

import numpy as np
import pytest

from clusterspec import spec
from clusterspec.spec import relations

LINE = [0, 1, 3, 7]
CHAIN = [[0, 1, 1, 2], [2, 4, 2, 3], [3, 5, 4, 4]]
PAIRS = [[0, 1, 1, 2], [2, 3, 4, 2], [4, 5, 2, 4]]
WITNESSES = {
    "1 is not related to itself": lambda: relations.check_reflexive([[1, 0], [0, 0]]),
    "1 is related to itself": lambda: relations.check_irreflexive([[0, 0], [0, 1]]),
    "1 is related to 0, but not 0 to 1": lambda: relations.check_symmetric([[0, 0], [1, 0]]),
    "0 and 1 are related both ways": lambda: relations.check_antisymmetric(np.ones((2, 2))),
    "0 and 1 are related neither way": lambda: relations.check_total(np.eye(2)),
    "0 is related to 2 and 2 to 1, but not 0 to 1": lambda: relations.check_transitive(
        [[0, 0, 1], [0, 0, 0], [0, 1, 0]]
    ),
    "5 is not one of the 2 points": lambda: spec.check_cover([[0, 1, 5]], 2),
    "point 2 is in several clusters": lambda: spec.check_partition([[0], [1, 2], [2]], 3),
    "point 1 is in no cluster": lambda: spec.check_partition([[0], [2]], 3),
    "cluster 1 is empty": lambda: spec.check_partition([[0], []], 1),
    "{1} is missing": lambda: spec.check_hierarchy([[0], [0, 1]], 2),
    "[0, 1, 2] is not a cluster of the 2 points": lambda: spec.check_hierarchy(
        [[0], [1], [0, 1], [0, 1, 2]], 2
    ),
    "[] is not a cluster": lambda: spec.check_hierarchy([[0], []], 1),
    "the singleton {1} is at height 1, but it should be at 0": lambda: spec.check_indexed_hierarchy(
        {(0,): 0, (1,): 1, (0, 1): 2}, 2
    ),
    "{1} is at 0, but {0, 1}, which includes it, is lower, at -2": lambda: spec.check_indexed_hierarchy(
        {(0,): 0, (1,): 0, (0, 1): -2}, 2
    ),
    "d(0,2) = -2": lambda: spec.check_dissimilarity([1, -2, 1]),
    "d(0,1) = 1, but d(1,0) = 2": lambda: spec.check_dissimilarity([[0, 1], [2, 0]]),
    "d(1,2) = 0, but 1 and 2 are different points": lambda: spec.check_distance([1, 1, 0]),
    "d(1,2) = 7, but the way through 0 is only 1 + 2": lambda: spec.check_distance([1, 2, 7]),
    "the edge 1–3 of length 6 could be replaced by 2–3, of length 4": lambda: spec.check_spanning_tree(
        [(0, 1), (1, 2), (1, 3)], LINE
    ),
    "the edge 1–2 is given the length 3, but it should be 2": lambda: spec.check_spanning_tree(
        [(0, 1, 1), (1, 2, 3), (2, 3, 4)], LINE
    ),
    "the dissimilarity of {0, 1} and {3} is given as 1, but it should be 6.5": lambda: (
        spec.check_class_dissimilarity(1, [0, 1], [3], "average", LINE)
    ),
    "step 2 merges {2} and {3}, which are 4 apart, but {0, 1} and {2} are closer, at 2": lambda: (
        spec.check_linkage(PAIRS, "single", LINE)
    ),
    "step 2 merges {2} and {0, 1} at height 2, but the height should be 3": lambda: spec.check_linkage(
        CHAIN, "complete", LINE
    ),
    "step 2 merges {2} and {0, 1} at height 2, but the height should be 2.88675": lambda: spec.check_linkage(
        CHAIN, "ward", LINE
    ),
    "step 3 is at height 2, below the 4 of the step before": lambda: spec.check_linkage_theorems(
        PAIRS, "average", LINE
    ),
    "step 2 must merge {0, 1} and {2}, at 2,": lambda: spec.check_linkage_labels(
        [0, 0, 1, 1], "single", 2, LINE
    ),
    "step 2 merges {2} and {3} for a criterion of 2.5, but {2} and {0, 1} give 2": lambda: (
        spec.check_indirect(PAIRS, "global-average", LINE)
    ),
    "k is 2, but the number of clusters in the labels is 3": lambda: spec.check_cut([0, 0, 1, 2], CHAIN, 2),
    "step 2 merges {2} and {0, 1}, but the labels keep them apart": lambda: spec.check_cut(
        [0, 0, 1, 1], CHAIN, 2
    ),
    "{0, 2} is not a cluster of the dendrogram": lambda: spec.check_cut(
        [0, 1, 0, 2], [[0, 1, 1, 2], [2, 3, 1, 2], [4, 5, 2, 4]], 3
    ),
    "2 becomes a leader, but the leader 0 is at 3, within the radius 5": lambda: spec.check_leader(
        [0, 0, 1, 2], 5, LINE
    ),
    "3 joins the leader 2, at 4, beyond the radius 2": lambda: spec.check_leader([0, 0, 1, 1], 2, LINE),
    "3 joins the leader 1, at 8, but the first leader within 9.5 is 0 and the nearest is 2": lambda: (
        spec.check_leader([0, 1, 2, 1], 9.5, [(-9, 0), (0, 8), (7, 0), (0, 0)])
    ),
    "to the center at 0, at distance 3, but the center at 5 is nearer": lambda: spec.check_assign(
        [0, 0, 0, 1], LINE, [0, 5]
    ),
    "the cluster {2, 3} has its center at 4, but its mean is 5": lambda: spec.check_centroids(
        [0.5, 4], LINE, [0, 0, 1, 1]
    ),
    "from the starts (3, 8), no tie-break ends at (0, 5.5); one ends at (2, 7)": lambda: spec.check_kmeans(
        [0, 4, 7], [0, 5.5], [0, 1, 1], starts=[3, 8]
    ),
    "the run kept has inertia 2.125, but run 2 has 1.16667": lambda: spec.check_restarts(
        [0, 0, 1, 1], [[0, 0, 1, 1], [0, 0, 0, 1]], LINE
    ),
    "1 and 2 share a strong form, but run 2 separates them": lambda: spec.check_strong_forms(
        [0, 1, 1], [[0, 1, 1], [0, 0, 1]]
    ),
    "1 and 2 are together in every run, but in different strong forms": lambda: spec.check_strong_forms(
        [0, 1, 2], [[0, 1, 1]]
    ),
    "C(12,5) is given as 0, but it should be 792": lambda: spec.check_binomial(
        lambda n, k: math.comb(n, k) * ((n, k) != (12, 5))
    ),
    "step 3 merges {3} and {0, 1, 2} at height 9, but the height should be 6.02083": lambda: (
        spec.check_linkage([[0, 1, 1 / 8, 2], [2, 4, 25 / 24, 3], [3, 5, 9, 4]], "ward", LINE)
    ),
    "but {0, 1, 2} and {3} are closer, at 4": lambda: spec.check_linkage(
        [[0, 1, 1, 2], [2, 5, 2, 3], [3, 4, 9, 2], [6, 7, 4, 5]], "single", [*LINE, 16]
    ),
    "S(4,2) is given as 6, but it should be 7": lambda: spec.check_partition_count(6, 4, 2),
    "C(0,13) is given as 1, but it should be 0": lambda: spec.check_binomial(
        lambda n, k: math.comb(n, k) if k <= n else int(k == 13)
    ),
}


@pytest.mark.parametrize("witness", WITNESSES)
def test_the_witness_is_true(witness):
    verdict = WITNESSES[witness]()
    assert verdict.failed and witness in str(verdict.witness)


def test_the_fields_are_those_of_the_sentence_and_change_with_it():
    witness = spec.check_linkage(PAIRS, "single", LINE).witness
    assert (witness.step, witness.wrong, witness.length) == (2, ((2,), (3,)), 4)
    assert (witness.better, witness.better_length) == (((0, 1), (2,)), 2)
    assert witness.got is witness.required is witness.point is None
    changed = witness.but(step=7, length=16.0)
    assert (
        str(changed) == "step 7 merges {2} and {3}, which are 16 apart, but {0, 1} and {2} are closer, at 2"
    )
    assert (changed.step, changed.better, witness.step) == (7, witness.better, 2)


def test_the_pairs_of_a_spanning_tree_are_its_edge_and_the_shorter_one():
    witness = spec.check_spanning_tree([(0, 1), (1, 2), (1, 3)], LINE).witness
    assert (witness.wrong, witness.better) == (((1,), (3,)), ((2,), (3,)))
