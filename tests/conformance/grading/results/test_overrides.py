"""overrides.csv."""

import zipfile

import pytest

from clusterspec.conformance.grading.submissions.layouts import Student
from clusterspec.spec import InputError
from tests.conformance.grading.lab import write, zipped
from tests.conformance.grading.results.term import (
    AL,
    GRADES,
    MOODLE,
    OUT,
    ZOE,
    column,
    grade,
    override,
    page_of,
    worksheet,
)

CLASS = {ZOE: (5, "it is yours to mark"), AL: (1, 2)}
FRENCH = 'Étudiant;Question;Note;Commentaire\r\nZoé Martin;deuxième;2,5;"Bien; <merci>"\r\n'


@pytest.mark.parametrize(
    "content",
    [
        "student,question,marks,comment\nZoé Martin,deuxième,2.5,Bien; <merci>",
        ' Comment , Marks , Student , Question,mine\n\nBien; <merci>, "2,5", MARTIN Zoe , Deuxieme,x\n,,,\n',
        "student\tquestion\tmarks\tcomment\rzoé martin 1\tdeuxième\t2.5/5\tBien; <merci>\r".encode("utf-16"),
        FRENCH.encode("cp1252"),
        f"sep=;\r\nTP 3;;;\r\n{FRENCH}Al Roe;;;\r\n".encode("utf-8-sig"),
    ],
    ids=["plain", "typed loosely", "tabs in UTF-16", "French Excel", "title and empty rows"],
)
def test_marks_and_comments_reach_every_output(content):
    before = (write(OUT, {"overrides.csv": content}) / "overrides.csv").read_bytes()
    grade(CLASS, worksheet())
    assert (column(GRADES, "total"), column(GRADES, "flags")) == (["7.5", "3"], ["", ""])
    assert column(GRADES, "comment") == ["deuxième: Bien; <merci>", ""]
    assert column(MOODLE, "Grade") == ["15", "6", ""]
    assert "7.5 / 10" in page_of("Zoé Martin")
    assert "Bien; &lt;merci&gt;" in page_of("Zoé Martin")
    with zipfile.ZipFile(OUT / "moodle-feedback.zip") as archive:
        assert archive.read("Zoé Martin_1_assignsubmission_file_/feedback.html").decode() == page_of(
            "Zoé Martin"
        )
    assert "2.5*" in (OUT / "class.html").read_text(encoding="utf-8")
    assert (OUT / "overrides.csv").read_bytes() == before


def test_a_total_grades_ungraded_work_and_a_student_who_handed_in_nothing():
    override("Zoé Martin,,9,", "Bo Lee,total,0,Nothing came")
    grade(CLASS, worksheet())
    assert column(MOODLE, "Grade") == ["18", "6", "0"]
    assert "Nothing came" in page_of("Bo Lee")
    grade(CLASS)
    assert (column(GRADES, "total"), column(GRADES, "flags")) == (["9", "3", "0"], [""] * 3)


def test_a_line_that_is_removed_no_longer_counts():
    override("Al Roe,,9,Oral")
    grade(CLASS, worksheet())
    override()
    grade(CLASS, worksheet(al="18.00"))
    assert (column(MOODLE, "Grade")[1], column(MOODLE, "Feedback comments")[1]) == ("6", "")
    assert "Oral" not in page_of("Al Roe") + GRADES.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "line, words",
    [
        ("Zoë Martin,,1,", "no student .* is 'Zoë Martin'"),
        ("Al Roe,,1,", "'Al Roe' may be 'Al Roe 2' or 'Al Roe 9'"),
        ("Zoé Martin,frist,1,", "unknown question 'frist': did you mean 'first'"),
        ("Zoé Martin,first,6,", "from 0 to 5, not '6'"),
        ("Zoé Martin,,-1,", "from 0 to 10, not '-1'"),
        ("Zoé Martin,,8/20,", "not '8/20'"),
        ("Zoé Martin,,7,5", "is the mark 7,5"),
        ("Zoé Martin,,7,good, but late", "more cells than the header"),
        ('Zoé Martin,,7,"good', "quote"),
        ("Al Roe 2,,4,", "an earlier line"),
    ],
)
def test_an_error_names_its_line(line, words):
    override('Al Roe 2,,3,"two\nlines"', line)
    with pytest.raises(InputError, match=f"overrides.csv, line 4.*{words}"):
        grade(CLASS | {Student("Al Roe", "moodle", "9"): (0, 0)})
    assert not GRADES.exists()


@pytest.mark.parametrize(
    "content, words",
    [
        ("Al Roe,,3,\n", "no header"),
        ("student,question,marks,coment\n", "no header"),
        (zipped({"a": ""}), "as CSV"),
    ],
    ids=["no header", "misspelt", "workbook"],
)
def test_a_file_of_another_kind_is_refused(content, words):
    write(OUT, {"overrides.csv": content})
    with pytest.raises(InputError, match=words):
        grade(CLASS)
