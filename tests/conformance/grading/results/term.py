"""A folder of results, filled from marks that are given instead of computed."""

import csv
from pathlib import Path

from clusterspec.conformance.grading.assignment import read_assignment
from clusterspec.conformance.grading.platforms.gradebooks import read_gradebook
from clusterspec.conformance.grading.platforms.matching import require_a_match
from clusterspec.conformance.grading.results.publishing import publish
from clusterspec.conformance.grading.results.review import Review
from clusterspec.conformance.grading.submissions.layouts import Student, Submission
from clusterspec.reports.grading.record import Mark, Marksheet
from tests.conformance.grading.lab import rows, write

QUESTION = """
[[question]]
name = "{}"
function = "count"
operation = "partition_count"
arguments = ["n", "k"]
marks = 5
"""
LAB = 'title = "TP 3"' + QUESTION.format("first") + QUESTION.format("deuxième")
OUT = Path("results")
GRADES, MOODLE, CANVAS = (OUT / f"{name}.csv" for name in ("grades", "moodle-worksheet", "canvas-gradebook"))
ZOE, AL = Student("Zoé Martin", "moodle", "1"), Student("Al Roe", "moodle", "2")


def worksheet(zoe="", al="", bo="", comment=""):
    return (
        "Identifier,Full name,Grade,Maximum grade,Feedback comments\n"
        f"Participant 1,Zoé Martin,{zoe},20.00,{comment}\n"
        f"Participant 2,Al Roe,{al},20.00,\n"
        f"Participant 3,Bo Lee,{bo},20.00,\n"
    )


def grade(earned, book=None, column=None, lab=LAB):
    """`earned` gives each student's two marks. Text in place of one says why it is not graded."""
    write(Path(), {"tp.toml": lab, "book.csv": book or ""})
    assignment = read_assignment(Path("tp.toml"))
    names = [student.name for student in earned]
    found = [
        Submission(each.name if names.count(each.name) == 1 else f"{each.name} {each.id}", each, [])
        for each in earned
    ]
    gradebook = read_gradebook(Path("book.csv"), assignment, column) if book else None
    if gradebook:
        require_a_match(gradebook, found, Path("book.csv"))
    sheets = [
        Marksheet(student=each.label, marks=list(map(_mark, assignment.questions, earned[each.student])))
        for each in found
    ]
    return publish(Review(assignment, found, gradebook, OUT), sheets, lambda label: [], [])


def _mark(question, earned):
    if isinstance(earned, str):
        return Mark(question=question.name, earned=0, out_of=5, ungraded=earned)
    return Mark(question=question.name, earned=earned, out_of=5)


def column(path, title):
    return [row[title] for row in rows(path)]


def type_into(path, row, title, text):
    """As a spreadsheet set up for French saves it."""
    table = [dict.fromkeys([*each, title], "") | each for each in rows(path)]
    table[row][title] = text
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.DictWriter(file, table[0], delimiter=";")
        writer.writeheader()
        writer.writerows(table)


def override(*lines):
    write(OUT, {"overrides.csv": "\n".join(["student,question,marks,comment", *lines])})


def page_of(name):
    return (OUT / "feedback" / f"{name}.html").read_text(encoding="utf-8")


def files():
    return {path: path.read_bytes() for path in OUT.rglob("*") if path.is_file()}
