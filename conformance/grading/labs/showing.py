"""The calls that an input makes, in the student's own signature, as they can be pasted."""

import numpy as np

from ....reports.document import Document
from ....reports.summary import brief
from ...cases.case import Arguments
from ...protocol.connection import Reply
from ..assignment import Question
from ..sandbox.program import Answer, Program
from .calls import Given

LONGEST_INPUT = 200  # numbers, beyond which nobody would read an argument
MOST_CALLS = 9


def show_calls(
    program: Program, question: Question, arguments: Arguments, reply: Reply, text: Document
) -> None:
    """A small step is called several times, and each call is shown with what it returned."""
    name, calls = program.function_of(question), question.calls.of(arguments)
    lines = [_written(program, name, call) for call in calls[:MOST_CALLS]]
    if isinstance(reply, Answer) and len(calls) > 1:
        lines = [f"{line}  # {brief(value)}" for line, value in zip(lines, reply.returned, strict=False)]
    text.paragraph("{call}", "code", call="\n".join([*lines, "…"] if calls[MOST_CALLS:] else lines))


def _written(program: Program, name: str, call: list[Given]) -> str:
    written = [program.language.literal(*given) if _is_short(given) else "…" for given in call]
    if (fitted := program.given_to_fit.get(name)) is None:
        return f"{name}({', '.join(written)})"
    creation = ", ".join(each for at, each in enumerate(written) if at not in fitted)
    return f"{name}({creation}).fit({', '.join(each for at, each in enumerate(written) if at in fitted)})"


def _is_short(given: Given) -> bool:
    parts = given.value if isinstance(given.value, list) else [given.value]
    return sum(map(np.size, parts)) <= LONGEST_INPUT
