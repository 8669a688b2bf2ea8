"""Trying the teacher's adapter with no student's code, to see whether an error is its own."""

from types import ModuleType
from typing import Any

from .calling import Question, call
from .stand_ins import Hollow


def rehearse(question: Question, arguments: dict[str, Any]) -> None:
    """Raise the adapter's error, if no function could have spared it that."""
    uses: list[str] = []

    class Understudy(Hollow):
        def __getattribute__(self, name: str) -> Any:
            uses.append(name)
            return super().__getattribute__(name)

    try:
        call(Understudy(), question, arguments)
    except Exception as error:
        if not uses or _is_a_misspelling(error):
            raise


def _is_a_misspelling(error: Exception) -> bool:
    if isinstance(error, AttributeError):
        return isinstance(error.obj, ModuleType)
    return type(error) in (NameError, ImportError, ModuleNotFoundError)
