"""How a student's function is called: with the question's arguments in order, or through its adapter."""

from collections.abc import Callable, Collection
from functools import cache
from typing import Any

from .mishaps import ADAPTER

Question = dict[str, Any]  # the keys that `sandbox.program.TOLD` lists


def names_for(question: Question) -> list[str]:
    """The names under which the function may be defined."""
    return [question["function"]]


def name_among(defined: Collection[str], question: Question) -> str:
    return next(name for name in names_for(question) if name in defined)


def call(function: Callable[..., Any], question: Question, arguments: dict[str, Any]) -> Any:
    given = [arguments[name] for name in question["arguments"]]
    if question["adapter"] is None:
        return function(*given)
    return _adapter(question["adapter"])(function, *given)


@cache
def _adapter(source: str) -> Callable[..., Any]:
    namespace: dict[str, Any] = {}
    exec(compile(source, ADAPTER, "exec"), namespace)
    return namespace["adapter"]
