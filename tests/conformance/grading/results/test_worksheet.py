"""Marks that clusterspec did not write, in the gradebook."""

from clusterspec.conformance.grading.submissions.layouts import Student
from tests.conformance.grading.results.term import (
    AL,
    CANVAS,
    GRADES,
    MOODLE,
    OUT,
    ZOE,
    column,
    grade,
    override,
    type_into,
    worksheet,
)

CLASS = {ZOE: (5, 5), AL: (1, 2)}


def test_a_mark_already_in_the_gradebook_is_kept_and_flagged():
    for _ in range(3):
        grade(CLASS, worksheet(al="7.00", bo="11.00"))
        assert column(MOODLE, "Grade") == ["20", "7.00", "11.00"]
        assert column(GRADES, "flags") == ["", "kept: the gradebook has 7, which is kept in place of 6"]
    assert "Bo Lee (11)" in (OUT / "class.html").read_text(encoding="utf-8")


def test_a_mark_that_only_happens_to_be_ours_is_still_the_teachers():
    grade(CLASS, worksheet(al="6.00"))
    assert column(GRADES, "flags") == ["", ""]
    grade(CLASS | {AL: (0, 0)}, worksheet(al="6.00"))
    assert column(MOODLE, "Grade")[1] == "6.00"


def test_our_own_uploaded_marks_are_brought_up_to_date():
    grade(CLASS, worksheet())
    for second in (3, 4):
        grade(CLASS | {AL: (1, second)}, worksheet("20.00", "6.00"))
        assert column(MOODLE, "Grade") == ["20", str(2 + 2 * second), ""]
        assert column(GRADES, "flags") == ["", ""]


def test_typed_marks_and_comments_survive_until_their_cell_is_emptied():
    grade(CLASS, worksheet())
    type_into(MOODLE, 1, "Grade", "12,5")
    grade(CLASS, worksheet())
    type_into(MOODLE, 2, "Feedback comments", "Absent; see me")
    for book in (worksheet(), None, worksheet("20.00", "6.00")):
        grade(CLASS, book)
    assert column(MOODLE, "Grade") == ["20", "12.5", ""]
    assert column(MOODLE, "Feedback comments") == ["", "", "Absent; see me"]
    type_into(MOODLE, 1, "Grade", "")
    for _ in range(2):
        grade(CLASS, worksheet("20.00", "12.50"))
        assert column(MOODLE, "Grade") == ["20", "6", ""]


def test_the_latest_of_the_teachers_marks_counts():
    grade(CLASS, worksheet())
    type_into(MOODLE, 1, "Grade", "12")
    grade(CLASS, worksheet())
    grade(CLASS, worksheet(al="13.00"))
    assert column(MOODLE, "Grade")[1] == "13.00"
    type_into(MOODLE, 1, "Grade", "14")
    for _ in range(2):
        grade(CLASS, worksheet(al="15.00"))
        assert column(MOODLE, "Grade")[1] == "14"
        assert "will replace the platform's 15" in column(GRADES, "flags")[1]


def test_a_total_in_overrides_comes_first_and_says_what_it_replaces():
    override("Al Roe,,9,Late & <fine>")
    for comment in ("", "", "Late &amp; &lt;fine&gt;"):
        grade(CLASS, worksheet(al="7.00", comment="Seen").replace("7.00,20.00,", f"7.00,20.00,{comment}"))
        assert column(MOODLE, "Grade") == ["20", "18", ""]
        assert column(MOODLE, "Feedback comments") == ["Seen", "Late &amp; &lt;fine&gt;", ""]
    assert "had 7, but overrides.csv gives 18" in column(GRADES, "flags")[1]


def test_ungraded_work_stays_out_of_the_gradebook_and_of_the_mean():
    grade({ZOE: (5, 4), AL: (5, "it was killed")}, worksheet())
    assert column(MOODLE, "Grade") == ["18", "", ""]
    assert GRADES.read_text(encoding="utf-8").endswith("Al Roe,5,,,ungraded: deuxième: it was killed\n")
    assert "Graded: 1. Mean 9," in (OUT / "class.html").read_text(encoding="utf-8")


def test_each_column_of_canvas_has_its_own_kept_marks():
    book = "Student,ID,Section,TP 2 (11),TP 3 (12)\nBo,7,A,,\n"
    earned = {Student("bo", "canvas", "7"): (1, 1)}
    grade(earned, book)
    type_into(CANVAS, 0, "TP 3 (12)", "EX")
    grade(earned, book, column="TP 2")
    assert column(CANVAS, "TP 2 (11)") == ["2"]
    grade(earned, book)
    assert (column(CANVAS, "TP 3 (12)"), column(GRADES, "flags")[0][:7]) == (["EX"], "excused")


def test_a_column_that_we_added_is_still_ours_once_canvas_has_numbered_it():
    bo = Student("bo", "canvas", "7")
    grade({bo: (1, 1)}, "Student,ID,Section\nBo,7,A\n")
    grade({bo: (1, 5)}, "Student,ID,Section,TP 3 (12)\nBo,7,A,2.00\n")
    assert column(CANVAS, "TP 3 (12)") == ["6"]
