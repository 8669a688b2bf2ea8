import pytest

from clusterspec.conformance.grading.sandbox import program
from tests.conformance.grading.lab import CAH, KMEANS, LAB, RIGHT, WRONG, edited, feedback, outcome, with_cah

MINIATURES = LAB.parent.parent / "tests" / "miniatures"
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
    assert 0 < outcome(source, KMEANS)[0] <= 5


@pytest.mark.parametrize(
    "question, answer",
    [
        (KMEANS, "[x.mean(0)], [0] * len(x)"),
        (KMEANS, "np.full((y, x.shape[1]), np.nan), [0] * len(x)"),
        (KMEANS, "([x.mean(0)], [0] * len(x)) if y == 1 else 1 / 0"),
        (CAH, "[[0, 1, 0, 2]] + [[len(x) + i, i + 2, 0, i + 3] for i in range(len(x) - 2)]"),
        (CAH, "None"),
        ({"operation": "distances", "arguments": ["points"]}, "np.zeros((len(x), len(x)))"),
        ({"operation": "subdominant", "arguments": ["dissimilarity"]}, "0 * x"),
        ({"operation": "cut", "arguments": ["merges", "k"]}, "np.arange(len(x) + 1) % y"),
        ({"operation": "leader", "arguments": ["points", "radius"]}, "range(len(x))"),
        ({"operation": "strong_forms", "arguments": ["labelings"]}, "range(len(x[0]))"),
        ({"operation": "partition_count", "arguments": ["n", "k"]}, "1"),
    ],
    ids=str,
)
def test_an_answer_with_no_work_in_it_earns_next_to_nothing(question, answer):
    source = f"import numpy as np\ndef f(x, y=None):\n    return {answer}"
    assert outcome(source, question, function="f")[0] <= 0.75


def test_right_merges_at_wrong_heights_earn_that_clause():
    result = feedback(with_cah("return own(points) * [1, 1, 2, 1]"))
    table = next(block for block in result.sections[0].text.blocks if hasattr(block, "rows"))
    assert {row[0]: row[2] for row in table.rows} == {
        "well-formed": "0.25 / 0.25",
        "closest-pair": "2.37 / 2.37",
        "height": "0 / 2.37",
    }
    assert result.sheet.total == 2.62


def test_a_mistake_is_named_and_worked_on_a_small_input():
    result = feedback(WRONG)
    assert "WPGMA" in result.sheet.marks[0].mistake
    steps = [
        block.text for block in result.sections[0].working.blocks if "Step" in getattr(block, "text", "")
    ]
    assert steps == ["Step 1", "Step 2", "Step 3"]


@pytest.mark.parametrize(
    "body",
    [
        "return own(points) if len(points) < 20 else own(points[::-1])",
        "return own(points[:, :2])",
        "return own(points + 1e-3 * np.arange(len(points))[:, None])",
        "return SEEN.setdefault(len(points), own(points))",
    ],
)
def test_a_function_that_is_only_often_right_gets_at_most_half(body):
    assert outcome(with_cah(body, "SEEN = {}"))[0] <= 5


@pytest.mark.parametrize(
    "kind, body",
    [
        ("duplicates", "assert len(np.unique(points, axis=0)) == len(points)"),
        ("tiny-sizes", "assert len(points) > 2"),
        ("extreme-scales", "assert abs(points).max() < 1e5"),
        ("extreme-scales", "return own(points).round(7)"),
    ],
)
def test_a_hard_input_gives_advice_unless_the_question_lists_it(kind, body):
    source = with_cah(f"{body}\nreturn own(points)")
    result = feedback(source)
    assert result.sheet.total == 10
    assert "Advice, which costs no marks" in result.as_text()
    assert outcome(source, graded=[kind])[0] <= 5


def test_an_empty_class_counts_if_the_question_lists_it():
    source = lloyd(starts=IN_THE_BOX)
    assert "a class becomes empty" in feedback(source, KMEANS).as_text()
    assert outcome(source, KMEANS, graded=["empty-classes"])[0] <= 5


def test_a_question_can_narrow_its_domain():
    plane = with_cah("x, y = points.T\nassert len(x) <= 12\nreturn own(points)")
    assert outcome(plane, columns=2, max_size=12) == (10, [])
    manhattan = edited(RIGHT, "points, axis=2)", "points, 1, axis=2)")
    assert outcome(manhattan, metric="manhattan") == (10, [])
    assert outcome(RIGHT, metric="manhattan")[0] <= 5


def test_any_scale_of_wards_heights_will_do_unless_one_is_asked():
    source = (MINIATURES / "right" / "ward_running_inertia.py").read_text(encoding="utf-8")
    ward = {"function": "linkage", "arguments": ["points", "method"], "method": "ward"}
    assert outcome(source, **ward) == (10, [])
    assert outcome(source, **ward, conventions={"ward_height": "delta"})[0] <= 5


def test_an_adapter_serves_a_class_that_takes_a_dataframe():
    source = """
import numpy as np

class Model:
    def __init__(self, k):
        self.k = k

    def fit(self, frame):
        centers = frame.sample(self.k).values
        for _ in range(100):
            labels = ((frame.values[:, None] - centers) ** 2).sum(-1).argmin(1)
            previous, centers = centers, np.array([frame.values[labels == j].mean(0) for j in range(self.k)])
            if np.allclose(previous, centers):
                break
        self.centers, self.classes = centers, {j: np.flatnonzero(labels == j) for j in range(self.k)}
"""
    adapter = """
import pandas

def adapter(Model, points, k):
    model = Model(k)
    model.fit(pandas.DataFrame(points))
    labels = {x: j for j, members in model.classes.items() for x in members}
    return model.centers, [labels[x] for x in range(len(points))]
"""
    assert outcome(source, KMEANS, function="Model", adapter=adapter) == (10, [])


def test_a_slow_function_keeps_its_marks_and_a_hang_does_not():
    slow = "sum(range(len(points) ** 5))\nreturn own(points)"
    assert outcome(with_cah(slow), time_limit=0.5) == (10, ["slow"])
    total, flags = outcome(with_cah("while len(points) > 4:\n    pass\nreturn own(points)"), time_limit=0.3)
    assert (total, flags) == (0, ["timeout"])


@pytest.mark.parametrize("step, flag", [("pass", "timeout"), ("rows.append(bytes(1 << 26))", "stopped")])
def test_an_endless_loop_is_waited_for_once(monkeypatch, step, flag):
    launches, launch = [], program.launch
    monkeypatch.setattr(program, "launch", lambda *given: launches.append(given) or launch(*given))
    source = f"def cah(points, method):\n    rows = []\n    while len(rows) < 8:\n        {step}"
    keys = {"arguments": ["points", "method"], "method": ["single", "ward", "average"]}
    assert outcome(source, time_limit=0.3, **keys) == (0, [flag])
    assert len(launches) == 1


def test_counting_by_plain_recursion_is_right():
    source = "def s(n, k):\n    return int(n == k) if k == 0 or k >= n else s(n - 1, k - 1) + k * s(n - 1, k)"
    question = {"function": "s", "operation": "partition_count", "arguments": ["n", "k"]}
    assert outcome(source, question, time_limit=0.3) == (10, [])


@pytest.mark.parametrize(
    "draw",
    [
        "np.random.default_rng().random()",
        "random.Random().random()",
        "random.SystemRandom().random()",
        "random.Random(time.time()).random()",
        "hash(str(points)) % 10 / 10",
    ],
)
def test_a_regrade_gives_the_same_page(draw):
    source = with_cah(f"return own(points) * [1, 1, 1 + ({draw} < 0.5), 1]", "import random, time")
    assert feedback(source).as_html() == feedback(source).as_html()


def test_another_version_of_an_imported_module_is_flagged():
    main = {"main.py": "from tools import cah", "tools-1.py": RIGHT}
    assert outcome(main) == (10, [])
    assert (
        "several-files" in outcome(main | {"main.py": "import tools\ncah = tools.cah", "tools.py": WRONG})[1]
    )
