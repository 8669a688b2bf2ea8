import pytest

from tests.conformance.grading.lab import CAH, KMEANS, LAB, WRONG, edited, feedback, outcome, with_cah

pytestmark = pytest.mark.slow

MINIATURES = LAB.parent.parent / "tests" / "miniatures"
INERTIA = {"operation": "inertia", "arguments": ["points", "labels"]}
DBSCAN = {"operation": "dbscan", "arguments": ["dissimilarity", "radius", "min_points"]}


@pytest.mark.parametrize(
    "question, answer",
    [
        (KMEANS, "[x.mean(0)], [0] * len(x)"),
        (KMEANS, "np.full((y, x.shape[1]), np.nan), [0] * len(x)"),
        (KMEANS, "([x.mean(0)], [0] * len(x)) if y == 1 else 1 / 0"),
        (CAH, "[[0, 1, 0, 2]] + [[len(x) + i, i + 2, 0, i + 3] for i in range(len(x) - 2)]"),
        (CAH, "None"),
        (
            KMEANS,
            "(c := np.random.uniform(x.min(0), x.max(0), x[:y].shape)), "
            "((x[:, None] - c) ** 2).sum(-1).argmin(1)",
        ),
        ({"operation": "centroids", "arguments": ["points", "labels"]}, "x[np.unique(y, True)[1]]"),
        (KMEANS, "x[:y], np.arange(len(x)) % y"),
        (KMEANS, "x[:y], ((x[:, None] - x[:y]) ** 2).sum(-1).argmin(1)"),
        (KMEANS, "[x[j::y].mean(0) for j in range(y)], np.arange(len(x)) % y"),
        (INERTIA, "x.var(0).sum() * np.array([1, 0, 1])"),
        (INERTIA, "x.var(0).sum() * np.array([0.7, 0.3, 1])"),
        ({"operation": "shortest_paths", "arguments": ["dissimilarity"]}, "x"),
        ({"operation": "distances", "arguments": ["points"]}, "np.zeros((len(x), len(x)))"),
        ({"operation": "subdominant", "arguments": ["dissimilarity"]}, "0 * x"),
        ({"operation": "cut", "arguments": ["merges", "k"]}, "np.arange(len(x) + 1) % y"),
        ({"operation": "leader", "arguments": ["points", "radius"]}, "range(len(x))"),
        ({"operation": "strong_forms", "arguments": ["labelings"]}, "range(len(x[0]))"),
        ({"operation": "partition_count", "arguments": ["n", "k"]}, "1"),
    ],
    ids=str,
)
def test_an_answer_with_no_work_in_it_earns_nothing(question, answer):
    source = f"import numpy as np\ndef f(x, y=None):\n    return {answer}"
    assert outcome(source, question, function="f")[0] == 0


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
        ("tiny-sizes", "assert len(points) > 2"),
        ("extreme-scales", "assert abs(points).max() < 1e5"),
        ("extreme-scales", "return np.minimum(own(points), 1e9)"),
    ],
)
def test_a_hard_input_gives_advice_unless_the_question_lists_it(kind, body):
    source = with_cah(f"{body}\nreturn own(points)")
    result = feedback(source)
    assert result.sheet.total == 10
    assert "Advice, which costs no marks" in result.as_text()
    assert outcome(source, graded=[kind])[0] <= 5


def test_any_scale_of_wards_heights_will_do_unless_one_is_asked():
    source = (MINIATURES / "right" / "ward_running_inertia.py").read_text(encoding="utf-8")
    ward = {"function": "linkage", "arguments": ["points", "method"], "method": "ward"}
    assert outcome(source, **ward) == (10, [])
    assert outcome(source, **ward, conventions={"ward_height": "delta"})[0] < 10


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


AVERAGE = """
import itertools, math

def cah(points):
    groups, rows = {{i: [p] for i, p in enumerate(points)}}, []
    def gap(pair):
        a, b = (groups[each] for each in pair)
        return sum(math.dist(p, q) for p in a for q in b) / len(a) / len(b)
    while len(groups) > 1:
        pairs = list(itertools.combinations(groups, 2))
        a, b = {choice}
        height, new = gap((a, b)), len(points) + len(rows)
        groups[new] = groups.pop(a) + groups.pop(b)
        rows.append([a, b, {height}, {size}])
    return rows
"""


def average(choice="min(pairs, key=gap)", height="height", size="len(groups[new])"):
    return AVERAGE.format(choice=choice, height=height, size=size)


@pytest.mark.parametrize(
    "source, least, most",
    [
        (average(), 10, 10),
        (average(size="2"), 9, 9),
        (average(height="len(groups[new])", size="height"), 9, 9),
        (average(height="round(height, 3)"), 9, 9),
        (average(choice="min((pair for pair in pairs if gap(pair)), key=gap)"), 9, 9),
        (average(height="round(height, 1)"), 3.5, 5),
        (average(height="height ** 2"), 3.5, 5),
        (average(choice="min((pair for pair in pairs if gap(pair) < 100), key=gap)"), 3.5, 5),
        (average(height="math.log(2 + height)"), 3, 5),
        (edited(average(), "rows.append([a, b,", "rows.append([a, min(b, 4),"), 3, 5),
        (edited(edited(average(), "cah(points)", "cah(points, rows=[])"), "}, []\n", "}, rows\n"), 3.5, 5),
        (WRONG, 3.5, 5),
        (average(choice="pairs[0]"), 0, 0),
        (average(choice="pairs[-1]"), 0, 0),
        (average(choice="max(pairs, key=gap)"), 0, 0),
    ],
    ids=[
        *(
            "right",
            "sizes",
            "columns",
            "3 decimals",
            "coinciding",
            "1 decimal",
            "no root",
            "100 for infinity",
        ),
        *("odd heights", "odd numbers", "keeps its rows", "WPGMA", "first pair", "last pair", "farthest"),
    ],
)
def test_marks_follow_the_table(source, least, most):
    assert least <= outcome(source)[0] <= most


def test_a_formula_that_is_never_right_but_comes_near_earns_something():
    source = "def f(x, y):\n    return ((x[1:] - x.mean(0)) ** 2).sum()"
    assert 1 < outcome(source, INERTIA, function="f", returns="total")[0] < 3.5


@pytest.mark.parametrize(
    "answer, least, most",
    [
        ("dbscan(x, radius, 3)", 3.5, 5),
        ("dbscan(x, 1.5, min_points)", 3.5, 5),
        ("(x[0] // radius).astype(int)", 0, 1),
    ],
)
def test_to_ignore_an_argument_is_one_mistake_only_if_the_rest_is_right(answer, least, most):
    plain = (MINIATURES / "plain" / "dbscan.py").read_text(encoding="utf-8")
    source = f"{plain}\ndef f(x, radius, min_points):\n    return {answer}"
    assert least <= outcome(source, DBSCAN, function="f")[0] <= most


def test_a_hang_on_ties_does_not_hide_the_work_on_other_inputs():
    body = "while len({*pdist(points)}) < len(pdist(points)):\n    pass\nreturn own(points)"
    before = "import itertools, math\npdist = lambda x: [math.dist(*p) for p in itertools.combinations(x, 2)]"
    total, flags = outcome(with_cah(body, before), time_limit=0.5)
    assert 1 < total <= 5 and flags == ["timeout"]


def test_a_slip_earns_nothing_without_partial_credit_and_coinciding_points_can_count_in_full():
    skips_zeros = average(choice="min((pair for pair in pairs if gap(pair)), key=gap)")
    assert outcome(average(size="2"), partial=0)[0] == outcome(skips_zeros, partial=0)[0] == 0
    assert 3.5 <= outcome(skips_zeros, graded=["duplicates"])[0] <= 5
    assert outcome(average(size="2")) == (9, [])
