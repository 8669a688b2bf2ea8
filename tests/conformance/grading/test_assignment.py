import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from clusterspec.conformance.grading.assignment import SEEDS, read_assignment
from clusterspec.conformance.grading.marking.question_cases import question_cases
from clusterspec.conformance.operations.core.registry import operations
from tests.conformance.grading.lab import ASSIGNMENT, LAB, RIGHT, WRONG, edited, write
from tests.support import command


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    "old, new, words",
    [
        ("marks", "mark", "question 1: unknown key 'mark': did you mean 'marks'?"),
        ("title", "titel", "did you mean 'title'?"),
        ("[[question]]", "[[questions]]", "did you mean 'question'?"),
        ("[[question]]", "[question]", "each under a line [[question]]"),
        ('"linkage"', '"linkge"', "did you mean 'linkage'?"),
        ('method = "average"', 'method = "averge"', "did you mean 'average'?"),
        ('method = "average"', "", "'method' is missing"),
        ('["points"]', '["point"]', "did you mean 'points'?"),
        ('["points"]', '["method"]', "must name the argument 'points' or 'dissimilarity'"),
        ("marks = 10", "", "the key 'marks' is missing"),
        ("marks = 10", "marks = 2,5", "line 8"),
        ("marks = 10", "marks = -1", "greater than 0"),
        ("marks = 10", 'marks = 1\nlanguage = "fr"', "before the first [[question]]"),
        ("marks = 10", 'marks = 1\ngraded = ["duplicate"]', "did you mean 'duplicates'?"),
        ("marks = 10", 'marks = 1\nadapter = "def f(:"', "line 1 of the adapter"),
        ('name = "average"', 'name = "total"', "rename a question"),
    ],
)
def test_a_faulty_assignment_is_refused_with_its_cause(old, new, words):
    write(Path(), {"tp.toml": edited(ASSIGNMENT, old, new), "class/al.py": RIGHT})
    assert words in command("grade", "tp.toml", "class", status=2)
    assert not Path("results").exists()


def test_an_assignment_as_notepad_saves_it():
    loose = edited(ASSIGNMENT, 'method = "average"\nmarks = 10', 'method = "Average"\nmarks = "10,0"')
    write(Path(), {"a.toml": ASSIGNMENT, "b.toml": loose.replace("\n", "\r\n").encode("utf-8-sig")})
    assert read_assignment(Path("b.toml")) == read_assignment(Path("a.toml"))


def test_every_operation_has_clauses_that_earn_marks():
    for operation in operations().values():
        assert {*operation.marked} < {*operation.clauses}


def test_a_submission_meets_100_cases_and_a_students_check_meets_others():
    write(Path(), {"tp.toml": ASSIGNMENT})
    assignment = read_assignment(Path("tp.toml"))
    teachers, students = (
        {case.arguments["points"].tobytes() for case in asked.marked if case.size > 6}
        for seed in (0, SEEDS)
        for asked in question_cases(assignment, seed)
    )
    assert len(question_cases(assignment, 0)[0].marked) >= 100
    assert len(teachers & students) < len(teachers) / 20


@pytest.mark.parametrize("language, words", [("en", "It gives no answer"), ("fr", "ne donne pas de réponse")])
@pytest.mark.slow
def test_a_student_goes_from_the_starter_file_to_full_marks(language, words):
    command("new", "assignment", "--language", language)
    assert (
        read_assignment(Path("assignment.toml")).seed != read_assignment(Path("handout/assignment.toml")).seed
    )
    output = command("check", "handout/assignment.toml", "handout/starter.py", status=1)
    assert words in output
    with Path("handout/starter.py").open("a", encoding="utf-8") as starter:
        starter.write(RIGHT)
    assert "20 / 20" in command("check", "handout/assignment.toml", "handout/starter.py", "--html", "me.html")
    assert "20 / 20" in Path("me.html").read_text(encoding="utf-8")


def test_nothing_of_the_teachers_is_written_over():
    command("new", "assignment")
    before = Path("assignment.toml").read_bytes()
    command("new", "assignment", status=2)
    command("new", "handout", "assignment.toml", status=2)
    command("new", "handout", "assignment.toml", "--out", ".", "--force", status=2)
    command("new", "autograder", "assignment.toml", "--out", "assignment.toml", status=2)
    assert Path("assignment.toml").read_bytes() == before


@pytest.mark.slow
def test_the_autograder_runs_in_gradescopes_layout():

    command("new", "autograder", LAB / "assignment.toml")
    with zipfile.ZipFile("autograder.zip") as archive:
        archive.extractall("source")
        assert archive.getinfo("run_autograder").external_attr >> 16 & 0o111
        write(Path(), {"run_autograder": archive.read("run_autograder"), "submission/tp.py": WRONG})
    subprocess.run(["bash", "-n", "source/setup.sh"], check=True)
    Path("results").mkdir()
    # In place of setup.sh, which installs the same package.
    own = {"PATH": f"{Path(sys.executable).parent}:{os.defpath}", "PYTHONPATH": "source/package/src"}
    subprocess.run(["bash", "run_autograder"], env=own, check=True)
    results = json.loads(Path("results/results.json").read_text(encoding="utf-8"))
    assert [(test["name"], test["max_score"], test["status"]) for test in results["tests"]] == [
        ("inertia", 4, "passed"),
        ("average", 8, "failed"),
        ("k-means", 8, "passed"),
    ]
    assert results["score"] == pytest.approx(sum(test["score"] for test in results["tests"]))
    assert "WPGMA" in results["tests"][1]["output"]
