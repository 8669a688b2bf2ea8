"""What the user calls an engine: a registered name, a file, a module, or a command."""

import shutil
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from importlib.machinery import PathFinder
from importlib.util import find_spec
from pathlib import Path

from ...engines.registry import ADAPTERS, BUILT_IN
from ...spec import InputError
from ...spec.core.errors import suggestion
from ...spec.core.plugins import Offers
from ..protocol import shell
from ..protocol.child import Child, Subprocess
from ..protocol.connection import python_launcher
from ..protocol.r import habits
from ..protocol.worker import source_and_attribute


@dataclass(frozen=True)
class Target:
    name: str
    words: tuple[str, ...]  # that name it on our command line
    source: str = ""  # `file.py` or `module`, and optionally `:attribute`
    command: tuple[str, ...] = ()
    python: str | None = None
    is_estimator: bool = False  # known once it has loaded

    @property
    def is_r(self) -> bool:
        return self.source.endswith(habits.SUFFIXES)

    def launch(self) -> Child:
        return Subprocess(self.command) if self.command else python_launcher(self.source, self.python)()


def resolve(
    engines: Sequence[str], registry: Offers[str], commands: Sequence[str] = (), python: str | None = None
) -> list[Target]:
    """The built-in engines, if none is named."""
    if python and not shutil.which(python):
        raise InputError(f"--python {python}: there is no such program")
    names = dict.fromkeys(engines if engines or commands else BUILT_IN)
    targets = [
        *(
            _r_engine(name) if name.endswith(habits.SUFFIXES) else _python_engine(name, registry, python)
            for name in names
        ),
        *map(_command, dict.fromkeys(commands)),
    ]
    if len({target.name for target in targets}) < len(targets):
        targets = [replace(target, name=_with_program(target)) for target in targets]
    repeated = Counter(target.name for target in targets)
    return [replace(each, name=each.words[-1]) if repeated[each.name] > 1 else each for each in targets]


def _with_program(target: Target) -> str:
    return f"{Path(target.command[0]).name} {target.name}" if target.command else target.name


def _python_engine(word: str, registry: Offers[str], python: str | None) -> Target:
    words = ("--python", python, word) if python else (word,)
    known = (ADAPTERS if python else {}) | registry.by_name
    if word in known:
        return Target(word, words, known[word], python=python)
    if word in ADAPTERS:
        raise InputError(f"the {word} adapter needs its library, which is not installed")
    source, _ = source_and_attribute(word)
    if source.endswith(".py"):
        if not Path(source).is_file():
            raise InputError(f"{source}: there is no such file")
        return Target(Path(source).stem + word[len(source) :], words, word, python=python)
    if Path(source).is_file():
        raise InputError(
            f'{source} is not a .py or .R file: for another language, use --command "PROGRAM {source}"'
        )
    top = source.partition(".")[0]
    if not (
        top.isidentifier() and (python or PathFinder.find_spec(top, [str(Path.cwd())]) or find_spec(top))
    ):
        hint = f"did you mean {word}.py?" if Path(f"{word}.py").is_file() else suggestion(word, known)
        raise InputError(f"{word!r} is no registered engine, .py file or module: {hint}")
    return Target(word, words, word, python=python)


def _r_engine(file: str) -> Target:
    command = habits.engine_command(file)
    if not Path(file).is_file():
        raise InputError(f"{file}: there is no such file")
    if not shutil.which(command[0]):
        raise InputError(f"{file} needs R, but there is no {command[0]} on the PATH")
    return Target(Path(file).stem, (file,), file, command)


def _command(line: str) -> Target:
    try:
        command = shell.split(line)
    except ValueError as error:
        raise InputError(f"--command {line}: {error}") from None
    if not command or not shutil.which(command[0]):
        raise InputError(f"--command {line!r}: there is no such program")
    script = max((index for index, word in enumerate(command) if Path(word).is_file()), default=0)
    return Target(
        " ".join([Path(command[script]).stem, *command[script + 1 :]]),
        ("--command", line),
        "",
        tuple(command),
    )
