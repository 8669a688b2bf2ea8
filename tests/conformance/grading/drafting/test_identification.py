"""An assignment is written from a solution: the three example labs, and functions that only look alike."""

import shutil
import tomllib
from pathlib import Path

import pytest

from tests.conformance.grading.lab import rows, write
from tests.support import ROOT, command, require

pytestmark = pytest.mark.slow

# For each submission, the questions on which it loses marks.
LABS = {
    "numpy": {"right": [], "three_mistakes": ["init_centroids", "cost", "run_kmeans"]},
    "pandas": {
        "right": [],
        "divides_by_the_maximum": ["normalisation"],
        "unfinished": [
            *("dist_vect", "centroide", "dist_groupes", "inertie_cluster"),
            *("affecte_cluster", "nouveaux_centroides", "kmoyennes"),
        ],
    },
    "r": {"right": [], "shortcuts": ["distance_table", "complete_linkage"]},
}
LOOK_ALIKES = '''\
import numpy as np
def _merges(X, rule):
    left, rows = {i: [i] for i in range(len(X))}, []
    D = np.linalg.norm(X[:, None] - X, axis=2)
    while len(left) > 1:
        height, a, b = min((rule(D[np.ix_(left[a], left[b])]), a, b) for a in left for b in left if a < b)
        left[len(X) + len(rows)] = left.pop(a) + left.pop(b)
        rows.append((a, b, height))
    return rows
VERBOSE = False
def single(X, k, verbose=VERBOSE):
    """Its name is not what it does."""
    return cut(np.array(_merges(X, np.max)), k)
def cut(Z, k):
    left = {i: [i] for i in range(len(Z) + 1)}
    for new, (a, b, *_) in enumerate(Z[: len(Z) + 1 - k], start=len(Z) + 1):
        left[new] = left.pop(a) + left.pop(b)
    return list(left.values())
def average(X):
    return [(a, b, height**2) for a, b, height in _merges(X, np.mean)]
def distortion(X, centers):
    return ((X[:, None] - centers) ** 2).sum(2).min(1).sum()
def between(X, Y):
    return ((X[:, None] - Y) ** 2).sum(2)
def scaled(X):
    return (X - X.mean(0)) / X.std(0), X.mean(0)
class Scaler:
    def fit(self, X):
        self.mean_, self.scale_ = X.mean(0), X.std(0)
    def transform(self, X):
        return (X - self.mean_) / self.scale_
def spread(X):
    return np.ptp(X)
'''


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def questions(path):
    """But for their sizes, which depend on the machine."""
    found = tomllib.loads(Path(path).read_text(encoding="utf-8"))["question"]
    return {question["name"]: question | {"max_size": None} for question in found}


@pytest.mark.parametrize("lab", LABS)
def test_an_example_lab_is_what_its_solution_gives(lab):
    require("Rscript" if lab == "r" else "bash")
    folder = Path(shutil.copytree(ROOT / "examples" / "labs" / lab, lab))
    [solution] = folder.glob("solution.*")
    command("new", "assignment", "new.toml", "--from", solution)
    asked = questions(folder / "lab.toml")
    assert questions("new.toml") == asked

    command("grade", folder / "lab.toml", folder / "submissions", "-j1")
    marks = rows(Path("results/grades.csv"))
    assert {row["student"]: [name for name in asked if row[name] != "2"] for row in marks} == LABS[lab]


def test_only_what_the_spec_accepts_becomes_a_question():
    write(Path(), {"solution.py": LOOK_ALIKES})
    said = command("new", "assignment", "lab.toml", "--from", "solution.py")
    found = {name: (each["operation"], each.get("method")) for name, each in questions("lab.toml").items()}
    assert found == {
        "single": ("linkage_labels", "complete"),
        "cut": ("cut", None),
        "distortion": ("inertia", None),
        "between": ("distances", None),
        **dict.fromkeys(["scaled", "Scaler"], ("standardize", "z-score")),
    }
    assert questions("lab.toml")["distortion"]["arguments"] == ["points", "nearest_centers"]
    assert "nearest to linkage (average), and as that it is wrong" in said and "average(np.array(" in said
    assert '# function = "spread"\n# operation = "custom"' in Path("lab.toml").read_text(encoding="utf-8")

    starter = Path("handout/starter.py").read_text(encoding="utf-8")
    assert (
        'def single(X, k, verbose=False):\n    """Its name is not what it does."""' in starter
        and "left.pop" not in starter
    )


def test_a_solution_with_no_operation_writes_nothing():
    write(Path(), {"solution.py": "def hello():\n    print('hello')\n"})
    assert "it takes no argument" in command(
        "new", "assignment", "lab.toml", "--from", "solution.py", status=2
    )
    assert not Path("lab.toml").exists()


INDEXING = """\
import numpy as np
def means(X, idx, K):
    return np.array([X[idx == j].mean(0) for j in range(K)])
def closest(D, C):
    pairs = [(i, j) for j in range(len(C)) for i in range(j)]
    return min(pairs, key=lambda pair: D[np.ix_(C[pair[0]], C[pair[1]])].max())
def secret(X):
    return np.ptp(X)
"""


def test_clusters_that_are_only_indexed_come_as_a_list_and_the_handout_has_no_comment():
    write(Path(), {"solution.py": INDEXING})
    command("new", "assignment", "lab.toml", "--from", "solution.py")
    found = questions("lab.toml")
    assert found["means"]["operation"] == "centroids" and found["closest"]["given"] == {"labels": "groups"}
    assert questions("handout/lab.toml") == found
    assert "#" not in Path("handout/lab.toml").read_text(encoding="utf-8")
