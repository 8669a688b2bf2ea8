"""Marking a custom question, by the solution's answers or by the teacher's check."""

import math
from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

from ....reports.document import Document
from ....reports.summary import brief
from ....spec import InputError
from ...cases.case import Arguments
from ...protocol.connection import Reply, Request
from ..assignment import Question
from ..sandbox.program import Program
from .custom import CUSTOM, Example, is_same
from .showing import show_calls

LIMITS = 12  # what the calls of a question may take together


class Outcome(NamedTuple):
    example: Example
    reply: Reply
    is_right: bool
    remark: str | None = None  # the check's


def replies_to(program: Program, question: Question, inputs: list[Arguments], seed: int = 0) -> list[Reply]:
    """They stop after a timeout, or when the process ends."""
    program.turn_to(question.name, LIMITS * program.time_limit)
    return list(program.ask([Request(CUSTOM.name, each, seed) for each in inputs], program.time_limit))


def outcomes_of(program: Program, question: Question, examples: list[Example]) -> list[Outcome]:
    replies = replies_to(program, question, [each.arguments for each in examples])
    adapters = program.assignment.files.adapters
    return [_judged(question, adapters, *pair) for pair in zip(examples, replies, strict=False)]


def _judged(question: Question, adapters: str, example: Example, reply: Reply) -> Outcome:
    if reply.kind != "answer":
        return Outcome(example, reply, False)
    if question.check is None:
        return Outcome(example, reply, is_same(reply.answer, example.expected))
    check = _function(adapters, question.check)
    [call] = question.calls.of(example.arguments)
    try:
        said = check(reply.answer, *(_copy(given.value) for given in call))
    except (NameError, ImportError) as error:
        raise InputError(
            f"the check of the question {question.name!r} has an error of its own: {error}"
        ) from None
    except Exception as error:  # an answer may have any shape at all
        return Outcome(example, reply, False, f"{type(error).__name__}: {error}")
    return (
        Outcome(example, reply, False, said) if isinstance(said, str) else Outcome(example, reply, bool(said))
    )


def _copy(value: Any) -> Any:
    return value.copy() if hasattr(value, "copy") else value


@cache
def _function(source: str, name: str) -> Callable[..., Any]:
    namespace: dict[str, Any] = {}
    try:
        exec(compile(source, "adapters", "exec"), namespace)
    except Exception as error:
        raise InputError(f"the adapters cannot be loaded: {error!r}") from None
    return namespace[name]


def earned(question: Question, outcomes: list[Outcome], asked: int) -> float:
    """One constant answer may be right on many inputs, so only what is right beyond those counts."""
    right = sum(each.is_right for each in outcomes)
    if right == asked:
        return question.marks
    given = [repr(each.reply.answer) for each in outcomes if each.is_right]
    beyond = right - max(map(given.count, given), default=0)
    return math.floor(100 * question.marks * question.partial * beyond / asked) / 100


def explain(program: Program, question: Question, outcomes: list[Outcome], text: Document) -> None:
    wrong = [each for each in outcomes if not each.is_right]
    if not wrong:
        return text.paragraph(
            "Your answers are right on all the {count} inputs.", "pass", count=len(outcomes)
        )
    text.paragraph("It is wrong on {count} of {total} inputs.", "fail", count=len(wrong), total=len(outcomes))
    example, reply, _, remark = min(wrong, key=lambda each: len(each.example.arguments["points"]))
    text.heading("A small input on which it fails")
    show_calls(program, question, example.arguments, reply, text)
    if reply.kind != "answer":
        text.paragraph("It gives no answer:", "fail")
        return text.paragraph("{answer}", "code", answer=reply.message)
    text.paragraph("It returns:")
    text.paragraph("{answer}", "code", answer=brief(reply.answer))
    if remark:
        text.paragraph("What is wrong: {witness}.", "fail", witness=remark)
    if question.check is None:
        text.paragraph("It should return:")
        text.paragraph("{answer}", "code", answer=brief(example.expected))
    return None
