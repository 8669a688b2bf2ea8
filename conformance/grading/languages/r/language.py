"""R, as the grader sees it."""

import re
import shutil
import subprocess
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice, takewhile
from pathlib import PurePosixPath
from typing import Any

from .....spec.core.wording import Sentence
from ....cases.argument import Argument
from ....operations import Operation
from ....protocol.connection import Reply, Request
from ....protocol.r.habits import literal, reply_from_r
from ...sandbox.faults import MachineFault
from ..language import Function, Language, as_comment
from ..notebooks import Cell

FUNCTION = r"\s*(?:<<?-|=)\s*(?:function|\\)\s*\("
DEFINITION = re.compile(rf"(?m)^`?([\w.]+)`?{FUNCTION}")
TOKEN = re.compile(r"""#.*|"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|[\s\S]""")
MOST_FUNCTIONS = 1000
LONGEST_HEADING = 4000  # characters, of a function's comment or of its parameters
# What R's own start-up script works out. That script cannot run in the sandbox.
ASK_SETTINGS = """
Sys.setenv(R_LIBS = paste(.libPaths(), collapse = .Platform$path.sep))
known <- Sys.getenv(c("R_HOME", "R_ARCH", "R_SHARE_DIR", "R_LIBS", "LD_LIBRARY_PATH"))
writeLines(paste0(names(known), "=", known))
"""


class R(Language):
    name = "r"
    suffix = ".R"
    session = f"{__package__}.session"
    first_index = 1
    drops_columns = True

    def signs_of(self, function: str) -> Sequence[str]:
        name = rf"(?<![\w.]){function}(?![\w.])"
        return rf"(?m)^`?{name}`?\s*(<<?-|=)", f"{name}{FUNCTION}", name, r"\bsource\("

    def uses_file(self, code: str, file: str) -> bool:
        name = re.escape(PurePosixPath(file).name)
        return bool(re.search(rf"""(?im)^[^#\n]*\bsource\(.{{0,200}}["'/\\]{name}["']""", code))

    def functions(self, cells: Sequence[Cell]) -> list[Function]:
        named = {found[1]: found for cell in cells for found in DEFINITION.finditer(cell.source)}
        return [_function(found) for found in islice(named.values(), MOST_FUNCTIONS)]

    def starter(self, heading: str, functions: Sequence[Function], has_frames: bool = False) -> str:
        return "\n\n".join([as_comment(heading), *map(_stub, functions)]) + "\n"

    def literal(self, argument: Argument, value: Any, form: str | None = None) -> str:
        if argument.is_several:
            return (
                f"list({', '.join(_in_form(table, str(form).removeprefix('dict of ')) for table in value)})"
            )
        return _in_form(argument.in_r(value), form)

    def preparation(self, code: str) -> tuple[str, ...]:
        if not (rscript := shutil.which("Rscript")):
            raise MachineFault(Sentence("R is not installed here: there is no Rscript on the PATH"))
        return _settings(rscript)

    def handed(self, argument: Argument, value: Any) -> Any:
        return argument.in_r(value)

    def reply(self, operation: Operation, request: Request, reply: Reply) -> Reply:
        return reply_from_r(operation, request, reply)


def _in_form(value: Any, form: str | None) -> str:
    """As calling.R makes it."""
    is_table = getattr(value, "ndim", 0) == 2
    match form:
        case "dataframe":
            return f"as.data.frame({literal(value if is_table else value[None])})"
        case "lists" | "tuples" if is_table:
            return f"list({', '.join(map(literal, value))})"
        case "members":
            return f"split(1:{len(value)}, {literal(value)})"
        case "groups" | "sets":
            return f"unname({_in_form(value, 'members')})"
    return literal(value)


@cache
def _settings(rscript: str) -> tuple[str, ...]:
    command = [rscript, "--no-init-file", "--default-packages=base", "-"]
    asked = subprocess.run(command, input=ASK_SETTINGS, capture_output=True, text=True, check=False)
    if asked.returncode:
        raise MachineFault(Sentence("its process could not start: {how}", how=asked.stderr.strip()[-300:]))
    return tuple(asked.stdout.splitlines())


def _function(definition: re.Match[str]) -> Function:
    source = definition.string
    written = [each for each in _parameters(source, definition.end()) if each]
    defaults = {name.strip(): sign for name, sign, _ in (each.partition("=") for each in written)}
    return Function(
        definition[1],
        tuple(name for name in defaults if name != "..."),
        _documentation(source[: definition.start()]),
        tuple(name for name, sign in defaults.items() if sign),
        ", ".join(written),
    )


def _documentation(before: str) -> str:
    """The comment just above a function. At the very top it is the file's, unless it is roxygen's."""
    lines = before[-LONGEST_HEADING:].splitlines()
    comments = [*takewhile(lambda line: line.startswith("#"), reversed(lines))][::-1]
    if len(comments) == len(lines):
        comments = [line for line in comments if line.startswith("#'")]
    return "\n".join(re.sub(r"^#+'? ?", "", line) for line in comments)


def _parameters(source: str, start: int) -> Iterator[str]:
    """Each one as it is written, up to the bracket that closes the list."""
    depth, text = 0, ""
    for token in (found[0] for found in TOKEN.finditer(source, start, start + LONGEST_HEADING)):
        if depth == 0 and token in (",", ")"):
            yield text.strip()
            if token == ")":
                return
            text = ""
        elif not token.startswith("#"):
            depth += (token in "([{") - (token in ")]}")
            text += token


def _stub(function: Function) -> str:
    lines = [as_comment(function.documentation), f"{function.name} <- function({function.signature}) {{"]
    return "\n".join([*filter(None, lines), '  stop("this function is still to be written")', "}"])
