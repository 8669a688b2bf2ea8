"""From a platform's download to the files that are uploaded to it."""

import json
import shutil
import zipfile
from pathlib import Path

import pytest

from clusterspec.conformance.grading.platforms import gradescope
from clusterspec.conformance.grading.submissions.layouts import Student
from clusterspec.spec import InputError
from tests.conformance.grading.lab import ASSIGNMENT, LAB, RIGHT, rows, write, zipped
from tests.conformance.grading.results.term import grade
from tests.support import command

ENGLISH = """\
Identifier,"Full name",Status,Grade,"Maximum grade","Last modified (grade)","Feedback comments"
"Participant 123","Zoé Martin","Submitted",,20.00,-,"- Good
start"
"Participant 124","=Al(1)","Submitted",3.00,20.00,-,
"Participant 125","Bo Lee","No submission",,20.00,-,
"""
FRENCH = """\
Identifiant;Nom complet;Groupe;Note;Note maximale;Dernière modification (note)
Participant123;Zoé Martin;Binôme 1;;100,00;-
Participant124;Al Roe;Binôme 1;;100,00;-
Participant125;Bo Lee;Binôme 2;12,50;100,00;-
"""
CANVAS = """\
Student,ID,SIS Login ID,Section,TP 2 (11),TP 3 (12),Current Score
    Points Possible,,,,20.00,5.00,(read only)
"Martin, Zoé",4021,007,A,17.50,,87.50
"Lee, Bo",4022,008,A,EX,,
"""


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path, {"tp.toml": ASSIGNMENT}))


def filled(content, *students, column=None):
    """The gradebook's lines, once these students have 7.5 out of 10."""
    shutil.rmtree("results", ignore_errors=True)
    grade(dict.fromkeys(students, (5, 2.5)), content, column)
    return next(Path("results").glob("*-*.csv")).read_text(encoding="utf-8").splitlines()


def test_moodle_from_download_to_upload():
    download = {
        "Zoé Martin_123_assignsubmission_file/tp.py": RIGHT,
        "=Al(1)_124_assignsubmission_file_/tp.zip": "damaged",
        "Cy New_126_assignsubmission_file_tp.py": (LAB / "submissions" / "Cléo Pure-Python.py").read_bytes(),
    }
    write(Path(), {"class.zip": zipped(download), "sheet.csv": ENGLISH.encode("utf-8-sig")})
    assert "scaled to 20" in command("grade", "tp.toml", "class.zip", "--gradebook", "sheet.csv", "-j", 1)
    assert [list(row.values()) for row in rows(Path("results/moodle-worksheet.csv"))] == [
        ["Participant 123", "Zoé Martin", "Submitted", "20", "20.00", "-", "- Good\nstart"],
        ["Participant 124", "'=Al(1)", "Submitted", "3.00", "20.00", "-", ""],
        ["Participant 125", "Bo Lee", "No submission", "", "20.00", "-", ""],
    ]
    flags = {row["student"]: row["flags"].partition(":")[0] for row in rows(Path("results/grades.csv"))}
    assert flags == {"'=Al(1)": "unreadable", "Cy New": "unmatched", "Zoé Martin": ""}
    with zipfile.ZipFile("results/moodle-feedback.zip") as archive:
        assert "10 / 10" in archive.read("Zoé Martin_123_assignsubmission_file_/feedback.html").decode()
        assert len(archive.namelist()) == 2


@pytest.mark.parametrize(
    "content",
    [
        FRENCH,
        FRENCH.replace("\n", "\r\n").encode("cp1252"),
        FRENCH.encode("utf-16"),
        f"TP 3;;;;;\n\n{FRENCH};;;;;\n",
    ],
    ids=["plain", "windows", "utf-16", "title and empty rows"],
)
def test_a_french_worksheet(content):
    assert filled(content, Student("Zoé Martin", "moodle", "123")) == [
        "Identifiant,Nom complet,Groupe,Note,Note maximale,Dernière modification (note)",
        'Participant123,Zoé Martin,Binôme 1,75,"100,00",-',
        'Participant124,Al Roe,Binôme 1,,"100,00",-',
        'Participant125,Bo Lee,Binôme 2,"12,50","100,00",-',
    ]


def test_a_groups_marks_go_to_its_members_and_not_to_the_participant_with_its_number():
    lines = filled(FRENCH, Student("Binôme 1", "moodle", "125"))
    assert [",75," in line for line in lines[1:]] == [True, True, False]


@pytest.mark.parametrize("platform", ["moodle", ""])
@pytest.mark.parametrize(
    "zipped_name, row",
    [("Groupe 1.2", 0), ("Groupe 2.1", 1), ("Groupe 12", 2), ("TD 1 G 2", 3)],
)
def test_a_group_is_matched_with_its_numbers_in_order(platform, zipped_name, row):
    groups = ["Groupe 1.2", "Groupe 2.1", "Groupe 12", "TD_1_G_2"]
    assert marked_rows(groups, Student(zipped_name, platform, "9" * bool(platform))) == [row]


def test_a_group_is_matched_as_moodle_writes_it_in_a_zip():
    groups = ["L'équipe B", "TD2/G1", "Al & Bo", "a:b", "a/b"]
    names = ["Léquipe B", "TD2G1", "Al amp; Bo", "ab"]
    assert marked_rows(groups, *(Student(name, "moodle", "1") for name in names)) == [0, 1, 2]


def marked_rows(groups, *students):
    lines = [f"Participant {at},Member {at},{group}," for at, group in enumerate(groups)]
    result = filled("\n".join(["Identifier,Full name,Group,Grade", *lines]), *students)
    return [at for at, line in enumerate(result[1:]) if line.endswith("7.5")]


def test_names_that_differ_by_an_accent_or_by_their_order_are_not_confused():
    names = ["René Roy", "Renè Roy", "Paul Simon", "Simon Paul", "Léa O'Neil"]
    book = "Identifier,Full name,Grade\n" + "".join(
        f"Participant {at},{name},\n" for at, name in enumerate(names)
    )
    students = [
        Student("Renè Roy"),
        Student("Rene Roy"),
        Student("simon_paul"),
        Student("Léa ONeil", "moodle", "4"),
    ]
    assert [line.endswith("7.5") for line in filled(book, *students)[1:]] == [False, True, False, True, True]


def test_a_cell_of_many_lines_is_only_a_cell():
    pasted = '"' + "1,2;3,4\n" * 30_000 + 'end"'
    book = f"Identifier,Full name,Grade,Online text\nParticipant 1,Al,,{pasted}\nParticipant 2,Bo,,\n"
    assert filled(book, Student("Bo"))[-2:] == ['end"', "Participant 2,Bo,7.5,"]


def test_a_plain_folder_is_matched_by_name():
    assert filled(CANVAS, Student("zoe_martin"))[2] == '"Martin, Zoé",4021,007,A,3.75'


def test_canvas_is_filled_in_the_column_of_the_assignment():
    student = Student("leebo", "canvas", "4022")
    assert filled(CANVAS, student) == [
        "Student,ID,SIS Login ID,Section,TP 3 (12)",
        "Points Possible,,,,5.00",
        '"Martin, Zoé",4021,007,A,',
        '"Lee, Bo",4022,008,A,3.75',
    ]
    assert filled(CANVAS.replace("Points Possible", "Puntos posibles"), student)[3].endswith("3.75")
    assert filled(CANVAS, student, column="tp 2")[3] == '"Lee, Bo",4022,008,A,EX'
    assert (
        filled("Student,ID,Section,Lab (1)\n,,,Manual Posting\nBo,4022,A,\n", student)[2] == "Bo,4022,A,7.5"
    )
    assert filled("Student,ID,Section\nBo,4022,A\n", student) == ["Student,ID,Section,TP 3", "Bo,4022,A,7.5"]


@pytest.mark.parametrize(
    "content, student, words",
    [
        (CANVAS.replace("TP 3", "Lab"), Student("leebo", "canvas", "4022"), "--column"),
        ("Student,ID,Section,Exam (1)\nBo,4022,A,12\n", Student("Bo"), "--column"),
        (ENGLISH, Student("Cy New", "moodle", "123"), "none of the submissions"),
        (ENGLISH.replace("Maximum grade", "Scale"), Student("Bo Lee"), "scale"),
        ("name,mark\nBo Lee,1\n", Student("Bo Lee"), "no header with Moodle's"),
        (CANVAS, Student("anon_x7Kq2", "canvas"), "anonymous"),
        (ENGLISH, Student("Zoé Lee", "moodle", "123"), "none of the submissions"),
        (ENGLISH.replace("124", "123"), Student("Bo Lee"), "line 4: student number 123 has a row"),
    ],
    ids=[
        "which column",
        "a column in use",
        "another assignment",
        "scale",
        "no gradebook",
        "anonymous",
        "half a name",
        "twice",
    ],
)
def test_a_gradebook_that_would_need_a_guess_is_refused(content, student, words):
    with pytest.raises(InputError, match=words):
        filled(content, student)


def autograded(submission, assignment):
    write(Path(), {"source/assignment.toml": assignment, "submission/tp.py": submission})
    gradescope.run(Path.cwd())
    return json.loads(Path("results/results.json").read_text(encoding="utf-8"))


@pytest.mark.slow
def test_on_gradescope_a_question_that_takes_too_long_costs_only_itself(monkeypatch):
    monkeypatch.setattr(gradescope, "SHARE", 0.005)
    endless = ASSIGNMENT.replace('"cah"', '"endless"').replace('name = "average"', 'name = "slow"')
    assignment = f"time_limit = 600\n{endless}{ASSIGNMENT.partition(chr(10))[2]}max_size = 6"
    results = autograded(f"{RIGHT}\ndef endless(points):\n    while True: pass", assignment)
    assert [test.get("score") for test in results["tests"]] == [None, 10]
    assert "no time left" in results["tests"][0]["output"]
    assert (results["score"], results["visibility"]) == (10, "after_published")


@pytest.mark.slow
def test_on_gradescope_a_submission_cannot_take_the_containers_memory(monkeypatch):
    write(Path(), {"memory.max": f"{768 << 20}\n"})
    monkeypatch.setattr(gradescope, "MEMORY_FILES", [Path("memory.max")])
    results = autograded("def cah(points): bytearray(700 << 20)", ASSIGNMENT)
    assert "MemoryError" in results["tests"][0]["output"]
