"""What a person types into grades.csv."""

import pytest

from clusterspec.conformance.grading.submissions.layouts import Student
from clusterspec.spec import InputError
from tests.conformance.grading.results.term import (
    AL,
    GRADES,
    LAB,
    MOODLE,
    ZOE,
    column,
    files,
    grade,
    override,
    page_of,
    type_into,
    worksheet,
)

CLASS = {ZOE: (5, 5), AL: (1, 2)}


def test_a_typed_mark_reaches_every_output_and_survives_a_regrade():
    grade(CLASS, worksheet())
    type_into(GRADES, 1, "first", "3,5")
    for second, total in ((2, 5.5), (4, 7.5), (4, 7.5)):
        grade(CLASS | {AL: (1, second)}, worksheet())
        assert (column(GRADES, "total")[1], float(column(MOODLE, "Grade")[1])) == (str(total), 2 * total)
        assert f"{total} / 10" in page_of("Al Roe")
        assert column(GRADES, "flags")[1].startswith("kept: first: 3.5 was typed")
    type_into(GRADES, 1, "first", "")
    grade(CLASS)
    assert GRADES.read_text(encoding="utf-8").endswith("Al Roe,1,2,3,\n")


def test_a_total_that_was_added_up_by_hand_goes_on_following_its_row():
    grade(CLASS)
    GRADES.write_text(GRADES.read_text(encoding="utf-8").replace("1,2,3", "4,2,6"), encoding="utf-8")
    grade(CLASS | {AL: (1, 5)})
    assert column(GRADES, "total") == ["10", "9"]


def test_added_columns_and_rows_are_kept_and_stay_private():
    grade(CLASS, worksheet())
    with GRADES.open("a", encoding="utf-8") as file:
        file.write("Bo Lee,,,4,\nMean,,,about 6,\n")
    type_into(GRADES, 0, "comment", "copied?")
    for _ in range(2):
        grade(CLASS, worksheet())
        assert column(GRADES, "total") == ["10", "3", "4", "about 6"]
        assert column(GRADES, "comment") == ["copied?", "", "", ""]
        assert column(MOODLE, "Grade") == ["20", "6", "8"]
    assert "copied?" not in page_of("Zoé Martin") + MOODLE.read_text(encoding="utf-8")


def test_a_typed_mark_follows_its_owner_when_a_namesake_hands_in():
    grade({AL: (1, 2)})
    type_into(GRADES, 0, "total", "8")
    for _ in range(2):
        grade({Student("Al Roe", "moodle", "1"): (0, 1), AL: (1, 2)})
        assert (column(GRADES, "student"), column(GRADES, "total")) == (["Al Roe 1", "Al Roe 2"], ["1", "8"])


def test_a_typed_mark_waits_while_its_owner_is_not_among_the_submissions():
    grade(CLASS)
    type_into(GRADES, 1, "first", "4")
    grade({ZOE: (5, 5)})
    grade(CLASS)
    assert column(GRADES, "total") == ["10", "6"]


def test_saving_the_file_unchanged_is_no_decision():
    earned = {
        Student("007"): (1.25, 2),
        Student("=Al"): (1, 1),
        Student("René"): (0, 0),
        Student("Renè"): (0, 1),
    }
    grade(earned)
    text = GRADES.read_text(encoding="utf-8").replace(",", ";").replace(".", ",").replace("007", "7")
    GRADES.write_bytes("\r\n".join([text.splitlines()[0], *text.splitlines()[:0:-1]]).encode("cp1252"))
    grade(dict.fromkeys(earned, (2, 2)))
    assert (column(GRADES, "total"), column(GRADES, "flags")) == (["4"] * 4, [""] * 4)


def test_overrides_come_before_a_typed_mark_which_is_not_forgotten():
    grade(CLASS)
    type_into(GRADES, 1, "first", "4")
    override("Al Roe,first,2,")
    grade(CLASS)
    assert column(GRADES, "first")[1] == "2"
    assert "4 was typed" in column(GRADES, "flags")[1]
    override()
    grade(CLASS)
    assert column(GRADES, "first")[1] == "4"


def test_a_mark_typed_for_a_question_that_is_then_renamed_is_shown_and_flagged():
    grade(CLASS)
    type_into(GRADES, 1, "first", "4")
    grade(CLASS, lab=LAB.replace("first", "one"))
    assert (column(GRADES, "one"), column(GRADES, "first")) == (["5", "1"], ["", "4"])
    assert "no longer a question" in column(GRADES, "flags")[1]


def test_an_added_column_named_like_ours_is_not_ours():
    grade(CLASS)
    type_into(GRADES, 1, "Total", "6")
    grade(CLASS)
    assert (column(GRADES, "total"), column(GRADES, "Total")) == (["10", "3"], ["", "6"])


def test_text_in_place_of_a_mark_is_refused_and_nothing_is_written():
    grade(CLASS)
    type_into(GRADES, 1, "total", "absent")
    before = files()
    with pytest.raises(InputError, match="line 3: 'absent' is not a mark"):
        grade(CLASS)
    assert files() == before
