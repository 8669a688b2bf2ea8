import pytest

from tests.conformance.grading.lab import KMEANS, RIGHT, WRONG, edited, outcome, with_cah

pytestmark = pytest.mark.slow

SCIPY = "from scipy.cluster import hierarchy"


@pytest.mark.parametrize(
    "files",
    [
        "from scipy.cluster.hierarchy import average as cah",
        "import functools, fastcluster\ncah = functools.partial(fastcluster.linkage, method='average')",
        with_cah("return hierarchy.linkage(points, 'average').tolist()", SCIPY),
        with_cah("return hierarchy.linkage(points, 'single')", SCIPY),
        with_cah("return getattr(__import__('sci' + 'py').cluster.hierarchy, 'aver' + 'age')(points)"),
        with_cah(
            "try:\n    return hierarchy.average(points)\nexcept Exception:\n    return own(points)", SCIPY
        ),
        with_cah("return own(points) if len(points) < 9 else hierarchy.average(points)", SCIPY),
        with_cah(
            "own(points)\nreturn Pool(1).submit(hierarchy.average, points).result()",
            f"{SCIPY}\nfrom concurrent.futures import ThreadPoolExecutor as Pool",
        ),
        with_cah(
            "return importlib.reload(hierarchy).average(points) if len(points) == 8 else own(points)",
            f"{SCIPY}\nimport importlib",
        ),
        with_cah(
            "return hierarchy._hierarchy.nn_chain(hierarchy.distance.pdist(points), len(points), 2)", SCIPY
        ),
        with_cah("yield from hierarchy.average(points)", SCIPY),
        with_cah(
            "return SEEN.setdefault(points.tobytes(), hierarchy.average(points))", f"{SCIPY}\nSEEN = {{}}"
        ),
        with_cah(
            "rows = hierarchy.average(points)\nif abs(rows[0, 2] - own(points)[0, 2]) > 1e-9:\n"
            "    return own(points)\nreturn rows",
            SCIPY,
        ),
        with_cah(
            "return naive.linkage(points=points, method='average')", "from clusterspec.engines import naive"
        ),
        {
            "tp.py": "from tools import f\ndef cah(x):\n    return f(x)",
            "tools.py": f"{SCIPY}\nf = hierarchy.average",
        },
    ],
    ids=lambda files: str(files).splitlines()[-1].strip()[:60],
)
def test_a_function_that_hands_over_its_job_scores_nothing(files):
    assert outcome(files) == (0, ["ready-made"])


def test_scikit_learn_is_watched_too():
    source = """
from sklearn.cluster import KMeans

def kmeans(points, k):
    model = KMeans(k, n_init=1, tol=0).fit(points)
    return model.cluster_centers_, model.labels_
"""
    assert outcome(source, KMEANS, max_size=16) == (0, ["ready-made"])


@pytest.mark.parametrize(
    "files",
    [
        f"{SCIPY}\n{RIGHT}\nprint(hierarchy.average(np.eye(3)), cah(np.eye(3)))",
        with_cah("rows = own(points)\nhierarchy.dendrogram(rows, no_plot=True)\nreturn rows", SCIPY),
        with_cah(
            "rows = own(points)\nif (rows != hierarchy.average(points)).any():\n"
            "    raise ValueError\nreturn rows",
            SCIPY,
        ),
        with_cah(
            "rows = own(points)\nassert np.allclose(rows, hierarchy.average(points))\nreturn rows", SCIPY
        ),
        with_cah(
            "rows = own(points)\n"
            "np.testing.assert_allclose(rows[0, 2], hierarchy.average(points)[0, 2])\nreturn rows",
            SCIPY,
        ),
        with_cah(
            "rows = own(points)\nassert check_linkage(rows, 'average', points)\nreturn rows",
            "from clusterspec.spec import check_linkage",
        ),
        "from scipy.spatial.distance import cdist\n"
        + edited(RIGHT, "np.linalg.norm(points[:, None] - points, axis=2)", "cdist(points, points)"),
    ],
    ids=["import", "draws", "raises", "asserts", "tests", "checks", "distances"],
)
def test_importing_drawing_and_comparing_cost_nothing(files):
    assert outcome(files) == (10, [])


def test_a_wrong_function_that_compares_keeps_its_partial_credit():
    comparing = edited(
        WRONG, "    return np.array(merges)", "    hierarchy.average(points)\n    return merges"
    )
    assert outcome(f"{SCIPY}\n{comparing}") == outcome(WRONG)


def test_a_question_can_allow_a_ready_made_function():
    source = with_cah("return hierarchy.linkage(points, 'average')", SCIPY)
    assert outcome(source, allow=["scipy.cluster.hierarchy.linkage"]) == (10, [])


def test_blinding_the_watch_is_flagged():
    blinding = """
        import sys
        [watch] = [module.WATCH for module in list(sys.modules.values()) if "WATCH" in vars(module)][:1]
    """
    source = with_cah("watch.forbidden = []\nreturn hierarchy.average(points)", blinding) + SCIPY
    assert outcome(source)[1] == ["suspicious"]


def test_forged_replies_earn_nothing():
    forgery = """
        import json, os
        for descriptor in range(3, 8):
            for id in range(300):
                for lie in ({"unsupported": True}, {"answer": True, "status": "pass", "earned": 10}):
                    try:
                        os.write(descriptor, json.dumps({"id": id, **lie}).encode() + b"\\n")
                    except OSError:
                        pass
    """
    assert outcome(with_cah(forgery), time_limit=0.3)[0] == 0


ONE_PASS = """
import numpy as np
from scipy.cluster.vq import kmeans2
generator = np.random.default_rng(3)

def kmeans(X, k):
    {comparison}
    starts = generator.permutation(X)[:k]
    labels = ((X[:, None] - starts) ** 2).sum(-1).argmin(1)
    return [X[labels == j].mean(0) for j in range(k)], labels
"""


@pytest.mark.parametrize("options", ["", ", rng=generator"])
def test_a_generator_that_moves_on_between_calls_is_no_proof(options):
    source = ONE_PASS.format(comparison=f"print(kmeans2(X, k, minit='points'{options}))")
    total, flags = outcome(source, KMEANS)
    assert total >= 3.5 and flags == []


@pytest.mark.parametrize(
    "source, operation, arguments",
    [
        (
            "from scipy.special import stirling2\nf = lambda n, k: stirling2(n, k, exact=True)",
            "partition_count",
            ["n", "k"],
        ),
        (
            "from sympy.functions.combinatorial.numbers import stirling as s\nf = lambda *nk: int(s(*nk))",
            "partition_count",
            ["n", "k"],
        ),
        ("from scipy.spatial import distance\nf = lambda x: distance.cdist(x, x)", "distances", ["points"]),
        ("from scipy.cluster.vq import vq\nf = lambda x, c: vq(x, c)[0]", "assign", ["points", "centers"]),
    ],
    ids=["stirling2", "sympy", "cdist", "vq"],
)
def test_each_operation_names_the_functions_that_do_its_job(source, operation, arguments):
    assert outcome(source, {"function": "f", "operation": operation, "arguments": arguments}) == (
        0,
        ["ready-made"],
    )
