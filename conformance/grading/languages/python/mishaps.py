"""Saying what went wrong in a student's code: the error, its line, and the earlier error that caused it."""

import sys
import traceback
from collections.abc import Collection
from pathlib import Path
from types import FrameType, ModuleType
from typing import NamedTuple

ADAPTER = "adapter"  # the name under which the teacher's code is compiled
ANY_NAME = "*"
MOST_PROBLEMS = 20


class Mishap(NamedTuple):
    text: str
    missing: str | None = None  # the package for want of which it happened
    is_in_adapter: bool = False


class Mishaps:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.handed_in = {path.stem for path in folder.rglob("*")}
        self.labels: set[str] = set()  # the names under which the student's cells are compiled
        self.while_loading: list[Mishap] = []
        self.lost: dict[str, Mishap] = {}  # the names that a failed statement was to define

    def note(self, error: BaseException, lost: Collection[str] = ()) -> None:
        mishap = self.explain(error)
        self.lost = dict.fromkeys(lost, mishap) | self.lost  # the first error is the cause of the others
        if len(self.while_loading) < MOST_PROBLEMS or mishap.missing:
            self.while_loading.append(mishap)

    def explain(self, error: BaseException) -> Mishap:
        if isinstance(error, SyntaxError):
            return Mishap(f"{type(error).__name__}: {error.msg} ({error.filename}, line {error.lineno})")
        lines = [(frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)]
        own = [each for each in lines if each[0] in self.labels]
        adapters = [each for each in lines if each[0] == ADAPTER]
        text = _in_words(error).replace(str(self.folder), ".")
        if places := own or adapters:
            text += " ({}, line {})".format(*places[-1])
        if cause := self._cause(error):
            return Mishap(f"{text}, because of {cause.text}", cause.missing)
        return Mishap(text, self._missing(error), bool(adapters) and not own)

    def running(self) -> str | None:
        """The student's line that is running. A thread that does the work comes before the one that waits."""
        frames: list[FrameType] = list(sys._current_frames().values())
        for frame, line in (each for top in frames for each in traceback.walk_stack(top)):
            if frame.f_code.co_filename in self.labels:
                return f"{frame.f_code.co_filename}, line {line}"
        return None

    def _cause(self, error: BaseException) -> Mishap | None:
        match error:
            case NameError(name=str(name)):
                return self.lost.get(name) or self.lost.get(ANY_NAME)
            case AttributeError(name=str(name), obj=ModuleType(__name__=module)) if module in self.handed_in:
                return self.lost.get(name)
        return None

    def _missing(self, error: BaseException | None) -> str | None:
        """A part that an installed package lacks is not a missing package."""
        match error:
            case ModuleNotFoundError(name=str(name)):
                return None if "." in name or name in self.handed_in else name
            case ImportError():  # as pandas raises for a package that it can do without
                return self._missing(error.__cause__)
        return None


def _in_words(error: BaseException) -> str:
    if isinstance(error, SystemExit):
        return f"it called exit({'' if error.code is None else repr(error.code)})"
    text = traceback.format_exception_only(error)[0].strip().removeprefix(f"{type(error).__module__}.")[:300]
    if isinstance(error, ModuleNotFoundError):
        package = (error.name or "").partition(".")[0]
        if version := getattr(sys.modules.get(package), "__version__", None):
            return f"{text}: {package} {version} is installed, but has no such part"
    return text
