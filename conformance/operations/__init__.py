"""All that is known about each operation, one module or folder for each.

The names here are those that a plugin needs to describe its own.
"""

from ..cases import Case, Cases, arguments, draws
from ..cases.argument import Argument, Choice, Subject
from .core import answers, mistakes
from .core.answers import AnswerShape
from .core.marking import Marking
from .core.operation import Operation

__all__ = [
    "AnswerShape",
    "Argument",
    "Case",
    "Cases",
    "Choice",
    "Marking",
    "Operation",
    "Subject",
    "answers",
    "arguments",
    "draws",
    "mistakes",
]
