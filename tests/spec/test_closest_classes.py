from itertools import combinations

import numpy as np
import pytest

from clusterspec.engines import naive
from clusterspec.spec import InputError, check_closest_classes
from tests.spec.scan_paths import PATHS, scan_path

QUESTION = {"labels": ["a", "a", "b", "c"], "method": "complete", "points": [0, 1, 4, 6]}


@pytest.mark.parametrize("path", PATHS)
@pytest.mark.parametrize("method", ["single", "complete", "average", "centroid", "ward"])
@pytest.mark.parametrize("seed", range(4))
def test_exactly_the_closest_pairs_are_accepted(path, method, seed):
    rng = np.random.default_rng(seed)
    points, labels = rng.integers(4, size=(9, 2)), rng.permutation(np.arange(9) % 5)
    weights = rng.integers(1, 4, 9) if seed % 2 else None
    data = {"points": points} if seed < 2 else {"dissimilarity": naive.distances(points)}
    members = [np.flatnonzero(labels == label).tolist() for label in range(5)]
    values = {
        (a, b): naive.class_dissimilarity(members[a], members[b], method, points, weights=weights)
        for a, b in combinations(range(5), 2)
    }
    with scan_path(path):
        for pair, value in values.items():
            verdict = check_closest_classes((*pair, value), labels, method, weights=weights, **data)
            assert bool(verdict) == (value <= min(values.values()) + 1e-9)


@pytest.mark.parametrize("answer", [("c", "b"), ["b", "c", 2], (("b", "c"), 2.0), np.array(["b", "c"])])
def test_the_forms_of_an_answer(answer):
    assert check_closest_classes(answer, **QUESTION)


@pytest.mark.parametrize(
    "answer", [("b", "b"), ("b", "d"), (1, 2), "bc", ("b", ["c"]), ("b", "c", "2"), None]
)
def test_what_is_not_a_pair_of_clusters(answer):
    assert not check_closest_classes(answer, **QUESTION).is_readable


def test_the_witness_has_both_pairs():
    witness = check_closest_classes(("a", "b"), **QUESTION).witness
    assert (witness.wrong, witness.better) == (((0, 1), (2,)), ((2,), (3,)))
    assert (witness.length, witness.better_length) == (4, 2)


@pytest.mark.parametrize("change", [{"labels": [0] * 4}, {"method": "median"}])
def test_a_question_with_no_answer(change):
    with pytest.raises(InputError):
        check_closest_classes(("b", "c"), **QUESTION | change)


@pytest.mark.parametrize(
    "labels", [[[0, 1], [2], [3]], {0: [0, 1], 1: [2], 2: [3]}, {0: 0, 1: 0, 2: 1, 3: 2}]
)
def test_the_clusters_may_be_given_in_any_form(labels):
    question = QUESTION | {"labels": labels}
    assert check_closest_classes((1, 2), **question) and check_closest_classes((0, 1), **question).failed
