"""From a platform's download to the files that are uploaded to it."""

import zipfile
from pathlib import Path

import pytest

from clusterspec.conformance.grading.assignment import read_assignment
from clusterspec.conformance.grading.platforms.gradebooks import read_gradebook
from clusterspec.conformance.grading.submissions.layouts import Student, Submission
from clusterspec.reports.grading.record import Mark, Marksheet
from clusterspec.spec import InputError
from tests.conformance.grading.lab import ASSIGNMENT, RIGHT, rows, write, zipped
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
    submissions = [Submission(student.name, student, []) for student in students]
    write(Path(), {"book.csv": content})
    book = read_gradebook(Path("book.csv"), read_assignment(Path("tp.toml")), submissions, column)
    marks = [Mark(question="q", earned=7.5, out_of=10)]
    return book.filled([Marksheet(student=student.name, marks=marks) for student in students]).splitlines()


def test_moodle_from_download_to_upload():
    download = {
        "Zoé Martin_123_assignsubmission_file/tp.py": RIGHT,
        "=Al(1)_124_assignsubmission_file_/tp.zip": "damaged",
        "Cy New_126_assignsubmission_file_tp.py": RIGHT,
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


def test_a_plain_folder_is_matched_by_name():
    assert filled(CANVAS, Student("zoe_martin"))[2] == '"Martin, Zoé",4021,007,A,17.50,3.75,87.50'


def test_canvas_is_filled_in_the_column_of_the_assignment():
    student = Student("leebo", "canvas", "4022")
    assert filled(CANVAS, student)[3] == '"Lee, Bo",4022,008,A,EX,3.75,'
    assert filled(CANVAS, student, column="tp 2")[3] == '"Lee, Bo",4022,008,A,EX,,'
    assert "4021,007,A,15,," in filled(CANVAS, Student("martinzoe", "canvas", "4021"), column="tp 2")[2]
    assert filled("Student,ID,Section\nBo,4022,A\n", student) == ["Student,ID,Section,TP 3", "Bo,4022,A,7.5"]


@pytest.mark.parametrize(
    "content, student, words",
    [
        (CANVAS.replace("TP 3", "Lab"), Student("leebo", "canvas", "4022"), "--column"),
        ("Student,ID,Section,Exam (1)\nBo,4022,A,12\n", Student("Bo"), "--column"),
        (ENGLISH, Student("Cy New", "moodle", "123"), "none of the submissions"),
        (ENGLISH.replace("Maximum grade", "Scale"), Student("Bo Lee"), "scale"),
        ("name,mark\nBo Lee,1\n", Student("Bo Lee"), "neither Moodle's"),
    ],
    ids=["which column", "a column in use", "another assignment", "scale", "no gradebook"],
)
def test_a_gradebook_that_would_need_a_guess_is_refused(content, student, words):
    with pytest.raises(InputError, match=words):
        filled(content, student)
