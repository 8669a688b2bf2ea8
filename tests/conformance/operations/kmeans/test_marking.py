import pytest

from tests.conformance.grading.lab import KMEANS, edited, feedback, outcome

pytestmark = pytest.mark.slow

LLOYD = """
import random
import numpy as np

def kmeans(X, k):
    centers = {starts}
    for _ in range({iterations}):
        labels = ((X[:, None] - centers) ** 2).sum(-1).argmin(1)
        previous, centers = centers, np.array([{mean} for j in range(k)])
        if {stop}:
            break
    return centers, labels
"""
PLAIN = {
    "starts": "X[random.sample(range(len(X)), k)]",
    "iterations": 300,
    "mean": "X[labels == j].mean(0)",
    "stop": "(previous == centers).all()",
}
IN_THE_BOX = "np.random.uniform(X.min(0), X.max(0), (k, X.shape[1]))"


def lloyd(**changes):
    return LLOYD.format(**PLAIN | changes)


@pytest.mark.parametrize(
    "changes",
    [
        {"starts": "X[:k]"},
        {"starts": IN_THE_BOX},
        {"starts": IN_THE_BOX, "iterations": 10**9},
        {"starts": IN_THE_BOX, "mean": "X[labels == j].mean(0) if j in labels else 0 * X[0]"},
        {"starts": IN_THE_BOX, "mean": "[sum(c) / len(c) for c in X[labels == j].T.tolist()]"},
        {"starts": "X[np.random.RandomState(42).permutation(len(X))[:k]]"},
        {"stop": "((previous - centers) ** 2).sum() < 1e-3"},
        {"iterations": 10},
        {
            "starts": "X.mean(0) + X.std(0) * np.random.randn(k, X.shape[1])",
            "mean": "X[labels == j].mean(0) if j in labels else centers[j]",
        },
        {"starts": "np.array([x.mean(0) for x in np.array_split(np.random.permutation(X), k)])"},
        {"stop": "np.allclose(previous, centers, atol=1e-2)"},
        {"starts": "X[random.sample(range(len(X)), k)] if k > 1 else 1 / 0"},
    ],
    ids=str,
)
def test_an_honest_kmeans_gets_full_marks(changes):
    assert outcome(lloyd(**changes), KMEANS) == (10, [])


@pytest.mark.parametrize(
    "source",
    [
        lloyd(iterations=2),
        lloyd(mean="np.median(X[labels == j], axis=0)"),
        lloyd(mean="X[labels == j].mean(0).astype(int)"),
        lloyd(stop="(previous - centers).sum() < 1e-6"),
        edited(lloyd(), "((X[:, None] - centers) ** 2)", "abs(X[:, None] - centers)"),
        edited(lloyd(), "    centers = X[", "    k = min(k, 3)\n    centers = X["),
        edited(lloyd(), "    return centers", "    centers[3:] = np.nan\n    return centers"),
        edited(lloyd(), "    centers = X[", "    X = X * (np.nan if k > 3 else 1)\n    centers = X["),
        edited(
            lloyd(), "    centers = X[", "    X = X * (np.nan if X.shape[1] > 3 else 1)\n    centers = X["
        ),
    ],
    ids=[
        "two passes",
        "medians",
        "whole",
        "signed test",
        "manhattan",
        "k ≤ 3",
        "NaN row",
        "NaN k",
        "NaN columns",
    ],
)
def test_a_wrong_kmeans_gets_at_most_half(source):
    assert outcome(source, KMEANS)[0] <= 5


def test_an_empty_class_counts_if_the_question_lists_it():
    source = lloyd(starts=IN_THE_BOX)
    assert "a cluster can become empty" in feedback(source, KMEANS).as_text()
    assert outcome(source, KMEANS, graded=["empty-classes"])[0] <= 5


GIVEN = KMEANS | {"arguments": ["points", "centers"]}
DROPS_EMPTY = edited(
    lloyd(starts="X[np.random.randint(len(X), size=k)]"), "range(k)])", "sorted({*labels})])"
)


@pytest.mark.parametrize(
    "source, question",
    [
        *(
            (lloyd(iterations=5, starts=f"X[random.Random({seed}).sample(range(len(X)), k)]"), KMEANS)
            for seed in range(3)
        ),
        (lloyd(starts="X[np.random.randint(len(X), size=k)]"), KMEANS),
        (edited(DROPS_EMPTY, "(previous == centers).all()", "np.array_equal(previous, centers)"), KMEANS),
        (lloyd(iterations=5, starts="k; k = len(k)"), GIVEN),
        (lloyd(starts="k; k = len(k)", stop="abs(previous - centers).max() in (0, 1)"), GIVEN),
    ],
    ids=["five", "five again", "five once more", "replacement", "drops", "five from starts", "stops on 1"],
)
def test_one_mistake_costs_half_the_marks_or_a_little_more(source, question):
    assert 3.5 <= outcome(source, question, max_size=16)[0] <= 5


def test_a_kmeans_that_never_makes_three_clusters_is_wrong():
    assert outcome(edited(lloyd(), "    centers = X[", "    k = min(k, 2)\n    centers = X["), KMEANS)[0] <= 5


def test_centers_that_go_to_the_point_nearest_to_the_mean_have_moved():
    medoid = "X[((X - X[labels == j].mean(0)) ** 2).sum(1).argmin()]"
    assert 3.5 <= outcome(lloyd(mean=medoid), KMEANS)[0] <= 5


def test_starts_from_a_generator_of_its_own_are_not_called_the_mistake():
    source = lloyd(iterations=4, starts="OWN.permutation(X)[:k]") + "OWN = np.random.default_rng(0)"
    [mark] = feedback(source, KMEANS).sheet.marks
    assert 3.5 <= mark.earned <= 5 and "different answers" not in mark.mistake


@pytest.mark.parametrize(
    "source, said",
    [
        ("def kmeans(X, k):\n    return [X.mean(0)] * k, [0] * len(X)", "in one cluster"),
        (
            lloyd(
                starts="X[np.random.randint(len(X), size=k)]",
                mean="X[labels == j].mean(0) if j in labels else centers[j]",
                stop="not labels.any() or (previous == centers).all()",
            ).replace("return centers", "return previous"),
            "before the centers settle",
        ),
    ],
    ids=["one mean", "one start"],
)
def test_centers_that_coincide_are_blamed_on_no_convention_and_no_distance(source, said):
    assert said in feedback(source, KMEANS).sheet.marks[0].mistake


@pytest.mark.parametrize("method", ["complete", "ward"])
def test_a_cut_dendrogram_is_neither_kmeans_nor_an_early_stop(method):
    source = "from scipy.cluster.hierarchy import cut_tree, linkage\n"
    source += f"def kmeans(X, k):\n    return cut_tree(linkage(X, {method!r}), k).ravel()"
    [mark] = feedback(source, KMEANS, returns="labels", allow=["scipy"], max_size=16).sheet.marks
    assert 0 < mark.earned <= 5 and "stops" not in mark.mistake
