"""A lab's own files: its solution, what it provides, its adapters, and the questions that need them."""

import io
import zipfile
from pathlib import Path

import pytest

from clusterspec.conformance.grading.assignment import read_assignment
from clusterspec.spec import InputError
from tests.conformance.grading.lab import edited, rows, write
from tests.support import command

LAB = """\
seed = 7
solution = "key/secret.py"
provided = ["utils.py", "data"]
adapters = "adapters.py"

[[question]]
name = "gap"
function = "gap"
operation = "distances"
arguments = ["x", "y"]
adapter = "by_keyword"
max_size = 5
marks = 4

[[question]]
name = "sizes"
function = ["sizes", "effectifs"]
operation = "custom"
arguments = ["labels"]
given = { labels = "members" }
marks = 4

[[question]]
name = "sample"
function = "sample"
operation = "custom"
arguments = ["points"]
check = "is_a_point"
marks = 4

[[question]]
name = "essay"
operation = "manual"
marks = 8
"""
SOLUTION = '''\
import random
from utils import root
def gap(*, start, end):
    """How far."""
    return root(((start - end) ** 2).sum())
def sizes(members):
    return {label: len(each) for label, each in members.items()}
def sample(points):
    return random.choice(points)
'''
FILES = {
    "lab.toml": LAB,
    "key/secret.py": SOLUTION,
    "utils.py": "import ctypes\nPOWER = float(open('data/power.txt').read())\nroot = lambda x: x**POWER\n",
    "data/power.txt": "0.5",
    "adapters.py": "def by_keyword(gap, x, y):\n    return gap(start=x, end=y)\n"
    "def is_a_point(answer, points):\n    return answer in points.tolist() or 'it is none of the points'\n",
}
WRONG = edited(edited(SOLUTION, "len(each)", "max(each)"), "random.choice(points)", "points.mean(0)")


@pytest.fixture(autouse=True)
def lab(tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path, FILES))


@pytest.mark.slow
def test_a_class_is_graded_with_the_labs_files():
    reads = f"def gap(**_):\n    return open({str(Path('key/secret.py').resolve())!r}).read()\n"
    handed = {
        "right/tp.py": edited(SOLUTION, "def sizes", "def effectifs"),
        "right/utils.py": FILES["utils.py"],
        "wrong.py": WRONG,
        "reads.py": reads,
    }
    write(Path("class"), handed)
    write(Path("results"), {"overrides.csv": "student,question,marks,comment\nright,essay,6,\n"})
    command("grade", "lab.toml", "class", "-j1")
    marks = {row.pop("student"): row for row in rows(Path("results/grades.csv"))}
    assert [*marks["right"].values()] == ["4", "4", "4", "6", "18", ""]
    assert [*marks["wrong"].values()][:5] == ["4", "0", "0", "", ""]
    assert "it is none of the points" in Path("results/feedback/wrong.html").read_text(encoding="utf-8")
    page = Path("results/feedback/reads.html").read_text(encoding="utf-8")
    assert "PermissionError" in page and "How far" not in page


@pytest.mark.slow
def test_nothing_is_graded_if_the_solution_is_wrong():
    write(Path(), {"key/secret.py": edited(SOLUTION, "** 2", "** 4"), "class/ada.py": SOLUTION})
    said = command("grade", "lab.toml", "class", "-j1", status=2)
    assert "falls short of full marks" in said and "gap(np.array(" in said
    assert not Path("results/grades.csv").exists()


@pytest.mark.slow
def test_what_leaves_the_teachers_machine_works_without_the_solution():
    command("new", "handout", "lab.toml")
    command("new", "autograder", "lab.toml")
    with zipfile.ZipFile(io.BytesIO(Path("autograder.zip").read_bytes())) as packed:
        sent = {name: packed.read(name) for name in packed.namelist() if not name.startswith("package/")}
    assert {"utils.py", "data/power.txt", "adapters.py", "assignment.answers.json"} <= sent.keys()
    sent |= {str(file): file.read_bytes() for file in Path("handout").rglob("*") if file.is_file()}
    assert not [name for name, data in sent.items() if b"secret" in data or b"start - end" in data]
    assert b'def gap(*, start, end):\n    """How far."""' in sent["handout/starter.py"]
    assert b"seed" not in sent["handout/lab.toml"]

    Path("key/secret.py").rename("right.py")
    write(Path(), {"wrong.py": WRONG})
    assert "sizes: 4 / 4" in command("check", "handout/lab.toml", "right.py")
    assert "It should return" in command("check", "handout/lab.toml", "wrong.py", status=1)


@pytest.mark.slow
def test_a_misspelling_in_a_check_is_no_students_mark():
    write(Path(), {"adapters.py": edited(FILES["adapters.py"], "in points", "in pionts"), "tp.py": SOLUTION})
    assert "has an error of its own" in command("check", "lab.toml", "tp.py", status=2)


def test_a_changed_file_grades_everyone_again():
    seen = {read_assignment(Path("lab.toml")).fingerprint}
    for name in ("key/secret.py", "data/power.txt", "adapters.py"):
        write(Path(), {name: FILES[name] + "\n"})
        seen.add(read_assignment(Path("lab.toml")).fingerprint)
    assert len(seen) == 4


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"data"]', '"key"]', "key/secret.py would give the students your solution"),
        ('"data"]', '"../data"]', "must be in the folder of the assignment"),
        ("key/secret", "secret", "solution: there is no file"),
        ('"by_keyword"', '"by_name"', "defines by_name"),
        ('"members"', '"member"', "did you mean 'members'?"),
        ('["x", "y"]', '["x"]', "'y' must be one of the arguments too"),
        ('["x", "y"]', '["x", "y", "points"]', "give 'points' in two ways"),
        ('["x", "y"]', '["x", "y", [1]]', "an argument is a name, a number"),
        ("max_size = 5", 'returns = "within"', "returns must name one of these"),
        ("max_size = 5", 'ties = "first"', "ties can be prescribed for these only"),
        ("max_size = 5", "values = { min = 3, max = 1 }", "min must be less than max"),
        ("max_size = 5", 'metric = "cosinus"', "did you mean 'cosine'?"),
        pytest.param("seed", "a." * 100_000 + "a", "nested too deep", id="long key"),
        pytest.param("7", "[" * 100_000, "nested too deep", id="deep list"),
        pytest.param("7", "7" * 10_000, "lab.toml", id="long number"),
    ],
)
def test_a_faulty_key_is_refused_with_its_cause(old, new, words):
    write(Path(), {"lab.toml": edited(LAB, old, new)})
    with pytest.raises(InputError) as refusal:
        read_assignment(Path("lab.toml"))
    assert words in str(refusal.value)
