"""The folder of results: nothing stale stays in it, and nothing that a person wrote is lost."""

import pytest

from clusterspec.conformance.grading.results import folder
from clusterspec.conformance.grading.results.state import State
from clusterspec.reports.grading.record import Graded
from clusterspec.spec import InputError
from tests.conformance.grading.lab import write
from tests.conformance.grading.results.term import (
    AL,
    GRADES,
    LAB,
    MOODLE,
    OUT,
    ZOE,
    column,
    files,
    grade,
    type_into,
    worksheet,
)

CLASS = {ZOE: (5, 5), AL: (1, 2)}


def test_running_again_changes_nothing():
    grade(CLASS, worksheet(al="7"))
    before = files()
    grade(CLASS, worksheet(al="7"))
    assert files() == before


def test_stale_files_go_and_what_a_person_wrote_stays():
    grade(CLASS, worksheet())
    mine = {"feedback/Al Roe.html": "annotated", "class.html": "edited", "feedback/mine.html": "notes"}
    write(OUT, mine)
    published = grade({ZOE: (5, 5)})
    assert published.removed == ["feedback/Al Roe.html", "moodle-worksheet.csv"]
    assert sorted(path.name for path in OUT.glob("feedback/*")) == ["Zoé Martin.html", "mine.html"]
    assert sorted(path.read_text() for path in published.earlier.rglob("*.*")) == ["annotated", "edited"]


@pytest.mark.parametrize("failing", ["grades.csv", "moodle-worksheet.csv"])
def test_a_run_that_stops_while_it_writes_neither_loses_nor_invents_a_typed_mark(failing, monkeypatch):
    def full_disk(path, content, write=folder.write_atomically):
        if path == OUT / failing:
            raise OSError("no space left")
        write(path, content)

    grade(CLASS, worksheet())
    type_into(GRADES, 0, "first", "4")
    with monkeypatch.context() as patch, pytest.raises(OSError, match="no space"):
        patch.setattr(folder, "write_atomically", full_disk)
        grade(CLASS | {AL: (2, 2)}, worksheet())
    grade(CLASS | {AL: (3, 2)}, worksheet())
    assert (column(GRADES, "total"), column(MOODLE, "Grade")) == (["9", "5"], ["18", "10", ""])


def test_in_results_that_have_no_ledger_the_state_tells_which_marks_were_typed():
    for sheet in grade(CLASS, worksheet()).sheets:
        State(OUT).save(sheet.student, Graded(sheet=sheet, page=""))
    (OUT / "ledger.json").unlink()
    type_into(GRADES, 0, "first", "3")
    type_into(MOODLE, 2, "Grade", "11")
    grade({ZOE: (4, 4), AL: (2, 2)}, worksheet("20.00", "6.00"))
    assert column(MOODLE, "Grade") == ["14", "8", "11"]


def test_typed_marks_never_go_to_another_assignment():
    grade(CLASS)
    type_into(GRADES, 0, "total", "3")
    with pytest.raises(InputError, match="your marks for 'TP 3'"):
        grade(CLASS, lab=LAB.replace("TP 3", "TP 4").replace('name = "', 'name = "other '))
