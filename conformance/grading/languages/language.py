"""What grading needs to know about a programming language."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, NamedTuple

from ...cases.argument import Argument
from ...operations import Operation
from ...protocol.connection import Reply, Request
from .notebooks import Cell


class Function(NamedTuple):
    """A function or a class, without its body."""

    name: str
    parameters: tuple[str, ...]  # in order; for a class, those that create an object
    documentation: str = ""
    optional: tuple[str, ...] = ()  # the parameters that have a default
    written: str | None = None  # the parameters as their author wrote them, with their defaults
    methods: tuple["Function", ...] = ()  # only a class has some

    @property
    def signature(self) -> str:
        return ", ".join(self.parameters) if self.written is None else self.written


class Language(ABC):
    """Finds a submission's code, launches it, and writes a starter."""

    name: str  # in lower case, as a notebook gives it
    suffix: str  # of a script
    session: str  # the module that runs in a submission's process: see `sandbox.template.Session`
    first_index: int = 0
    drops_columns: bool = False  # its usual idioms turn a table of one column into a vector

    def __repr__(self) -> str:
        return self.name

    @abstractmethod
    def signs_of(self, function: str) -> Sequence[str]:
        """Regular expressions for a file that may define the function, from the surest to the weakest."""

    @abstractmethod
    def uses_file(self, code: str, file: str) -> bool:
        """Whether this code loads another file of the submission."""

    @abstractmethod
    def functions(self, cells: Sequence[Cell]) -> list[Function]:
        """The functions and classes that these cells define at top level. Nothing is run."""

    @abstractmethod
    def starter(self, heading: str, functions: Sequence[Function], has_frames: bool = False) -> str:
        """A script with the heading as a comment, and the functions for a student to fill in."""

    @abstractmethod
    def literal(self, argument: Argument, value: Any, form: str | None = None) -> str:
        """An expression for an argument, as the function gets it."""

    def written_files(self, cell: Cell) -> dict[str, str]:
        """The scripts that a notebook's cell writes instead of running, by name."""
        return {}

    def preparation(self, code: str) -> tuple[str, ...]:
        """What its session is told once, for all the submissions that are like this code."""
        return ()

    def handed(self, argument: Argument, value: Any) -> Any:
        """The value of an argument, in the habits of the language."""
        return value

    def reply(self, operation: Operation, request: Request, reply: Reply) -> Reply:
        """The reply, with its answer in a form that the operation reads."""
        return reply


def as_comment(text: str, mark: str = "#") -> str:
    return "\n".join(f"{mark} {line}".rstrip() for line in text.splitlines())
