"""Asking a function that is written in R: it counts from 1, and has objects of its own.

Each `Argument` and each `AnswerShape` knows its own form in R.
"""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from ...cases import Case
from ...operations import Operation
from ...operations.core.registry import operation_named
from ..connection import Connection, Reply, Request

FOLDER = Path(__file__).parent
SUFFIXES = (".R", ".r")


def engine_command(file: str) -> tuple[str, ...]:
    return "Rscript", "--no-init-file", str(FOLDER / "engine.R"), str(FOLDER), file


class RConnection(Connection):
    def ask(self, requests: Sequence[Request], seconds: float) -> Iterator[Reply]:
        operations = [operation_named(request.operation) for request in requests]
        replies = super().ask(list(map(request_in_r, operations, requests)), seconds)
        for operation, request, reply in zip(operations, requests, replies, strict=False):
            yield reply_from_r(operation, request, reply)


def request_in_r(operation: Operation, request: Request) -> Request:
    case = Case("", operation, request.arguments)
    in_r = {argument.name: argument.in_r(value) for argument, value in case.given()}
    return request._replace(arguments=request.arguments | in_r)


def reply_from_r(operation: Operation, request: Request, reply: Reply) -> Reply:
    if reply.kind != "answer":
        return reply
    return replace(
        reply, answer=operation.answer.from_r(reply.answer, Case("", operation, request.arguments))
    )


def literal(value: Any) -> str:
    """An expression of R for an argument, as `in_r` gives it."""
    match value:
        case {"class": name, **fields}:
            return f"structure({literal(fields)}, class = {literal(name)})"
        case dict():
            return f"list({', '.join(f'`{name}` = {literal(field)}' for name, field in value.items())})"
        case np.ndarray(ndim=2):
            return f"rbind({', '.join(map(literal, value))})"
        case np.ndarray(ndim=0 | 1) | np.generic():
            return literal(value.tolist())
        case np.ndarray():
            return f"array({literal(value.ravel('F'))}, {literal(list(value.shape))})"
        case list() | tuple():
            return f"c({', '.join(map(literal, value))})"
    return json.dumps(value).replace("Infinity", "Inf")
