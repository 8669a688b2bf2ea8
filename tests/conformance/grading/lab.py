"""Small submissions, and the means to grade them as the command does."""

import csv
import io
import json
import textwrap
import zipfile
from functools import cache

from clusterspec.conformance.grading.assignment import Assignment
from clusterspec.conformance.grading.marking.marker import Job, mark
from clusterspec.conformance.grading.marking.question_cases import question_cases
from clusterspec.conformance.grading.sandbox.policy import Policy
from clusterspec.conformance.grading.submissions.archives import Entry
from clusterspec.conformance.grading.submissions.contents import unpack
from tests.support import ROOT

LAB = ROOT / "examples" / "lab"
RIGHT = (LAB / "submissions" / "Ada Plain.py").read_text(encoding="utf-8")
WRONG = (LAB / "submissions" / "Kim Plain-Mean.py").read_text(encoding="utf-8")

CAH = {"function": "cah", "operation": "linkage", "arguments": ["points"], "method": "average"}
KMEANS = {"function": "kmeans", "operation": "kmeans", "arguments": ["points", "k"]}
ASSIGNMENT = """\
title = "TP 3"
[[question]]
name = "average"
function = "cah"
operation = "linkage"
arguments = ["points"]
method = "average"
marks = 10
"""


@cache
def _job(question, time_limit):
    asked = {"name": "q", "marks": 10, **json.loads(question)}
    assignment = Assignment.model_validate({"question": [asked], "time_limit": time_limit})
    return Job(assignment, question_cases(assignment, 0), Policy(memory=256))


def feedback(files, question=CAH, time_limit=5, **keys):
    """On one question of 10 marks. `files` is the text of tp.py, or a dict of files."""
    files = files if isinstance(files, dict) else {"tp.py": files}
    data = {name: text.encode() if isinstance(text, str) else text for name, text in files.items()}
    entries = [Entry(name, len(content), lambda content=content: content) for name, content in data.items()]
    return mark(_job(json.dumps(question | keys), time_limit), "student", unpack(entries))


def outcome(*arguments, **keys):
    """The total, and the kinds of flag."""
    sheet = feedback(*arguments, **keys).sheet
    return sheet.total, [flag.kind for flag in sheet.flags]


def edited(text, old, new):
    assert old in text
    return text.replace(old, new)


def with_cah(body, before=""):
    """A file in which `own` is a right average linkage, and `cah` has this body."""
    own = edited(RIGHT, "def cah(", "def own(")
    body = textwrap.indent(textwrap.dedent(body), "    ")
    return f"{own}\n{textwrap.dedent(before)}\ndef cah(points):\n{body}\n"


def notebook(*cells):
    return json.dumps({"cells": [{"cell_type": "code", "source": cell.splitlines(True)} for cell in cells]})


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def rows(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def totals(out):
    return {row["student"]: float(row["total"]) for row in rows(out / "grades.csv")}
