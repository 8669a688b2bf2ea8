"""Running a small program in the sandbox, with no marking. Its function is `f`."""

import json
from contextlib import contextmanager

import numpy as np

from clusterspec.conformance.grading.assignment import Assignment
from clusterspec.conformance.grading.sandbox.policy import Policy
from clusterspec.conformance.grading.sandbox.program import Program
from clusterspec.conformance.grading.submissions.archives import Entry
from clusterspec.conformance.grading.submissions.contents import unpack
from clusterspec.conformance.protocol.connection import Request

REQUEST = Request("distances", {"points": np.array([[0.0], [3.0]])})
POLICY = Policy(memory=256)


def contents_of(files):
    return unpack([Entry(name, len(text), text.encode) for name, text in files.items()])


@contextmanager
def running(files, functions="f", policy=POLICY, time_limit=5, **keys):
    """`files` is the text of tp.py, or a dict of files whose first is graded. It faces the first function."""
    files = files if isinstance(files, dict) else {"tp.py": files}
    question = {"operation": "distances", "arguments": ["points"], "marks": 1, **keys}
    questions = [{"name": name, "function": name, **question} for name in functions]
    assignment = Assignment.model_validate({"question": questions, "time_limit": time_limit})
    with Program(assignment, contents_of(files), next(iter(files)), policy) as program:
        program.start()
        program.turn_to(functions[0], 60)
        yield program


def said(program):
    """The answer to one request, or else why there is none."""
    [reply] = program.ask([REQUEST], program.time_limit)
    return reply.answer if reply.kind == "answer" else reply.message


def answer(*arguments, **keys):
    with running(*arguments, **keys) as program:
        return said(program)


def jupyter(*cells, unrun=(), **metadata):
    """A notebook whose cells were run, but for those at the places `unrun`."""
    counts = [None if at in unrun else at + 1 for at in range(len(cells))]
    code = [
        {"cell_type": "code", "source": cell, "execution_count": n}
        for cell, n in zip(cells, counts, strict=True)
    ]
    return json.dumps({"cells": code, "metadata": metadata})
