"""What a notebook understands and Python does not, and what becomes of it when a notebook is exported."""

import ast
import re

PROMPT = re.compile(r">>>( |$)|\.\.\.( |$)|In \[\d+\]: ?| *\.{3,}: ?")
FIRST_PROMPT = re.compile(r">>> |In \[\d+\]: ")
# The body of these cells is not Python, or leaves no name behind.
FOREIGN_CELL = re.compile(
    r"%%(bash|sh|script|html|javascript|js|latex|markdown|svg|sql|R|timeit|writefile)\b"
)
LINE_MAGIC = re.compile(r"(?P<indent>\s*+)(?P<target>[\w, .\[\]]+=\s*)?%%?(?P<name>\w*)\s*(?P<rest>.*)")
SHELL_OR_HELP = re.compile(r"(\s*+)([!?].*|[\w.]+\?+\s*|(pip3?|conda|cd|ls|mkdir) .*|\w+\s*=\s*!.*)")
COLAB_NOTICE = "# Commented out IPython magic to ensure Python compatibility."
PYLAB = (
    "import numpy, numpy as np, matplotlib, matplotlib.pyplot as plt; from matplotlib import pylab, pyplot"
)


def cell_lines(source: str) -> list[str]:
    """The lines, without pasted prompts or a margin, and with what Colab's export turned into comments."""
    lines = re.split(r"\r\n?|\n", source.replace("\0", ""))
    first = next((line for line in lines if line.strip() and not line.lstrip().startswith("#")), "")
    margin = first[: len(first) - len(first.lstrip())]
    lines = [line.removeprefix(margin) for line in lines]
    if FIRST_PROMPT.match(first.lstrip()):
        return [line[prompt.end() :] if (prompt := PROMPT.match(line)) else line for line in lines]
    return _uncommented(lines) if COLAB_NOTICE in lines else lines


def is_foreign(source: str) -> bool:
    return bool(FOREIGN_CELL.match(source.lstrip()))


def _uncommented(lines: list[str]) -> list[str]:
    """Colab comments out each line magic, and the whole of a cell that has a cell magic."""
    found, is_in_cell = [], False
    for line in lines:
        if line.startswith("# %%"):
            is_in_cell = bool(re.match(r"# %%\w", line)) and not is_foreign(line[2:])
        elif not line.startswith("#"):
            is_in_cell = False
        is_magic = re.match(r"# %(pylab|run|time)\b", line)
        found.append(line[2:] if is_in_cell or is_magic else line)
    return found


def as_python(line: str) -> str | None:
    """What a line that Python cannot parse means to a notebook, if anything."""
    if prompt := FIRST_PROMPT.match(line):
        return line[prompt.end() :]
    if magic := LINE_MAGIC.fullmatch(line):
        meaning = _meaning(magic["name"], magic["rest"])
        return magic["indent"] + (f"{magic['target'] or ''}{meaning}" if meaning else "pass")
    if other := SHELL_OR_HELP.fullmatch(line):
        return f"{other[1]}pass"
    return None


def _meaning(name: str, rest: str) -> str:
    match name:
        case "time":
            return rest
        case "pylab":
            return (
                PYLAB if "--no-import-all" in rest else f"{PYLAB}; from pylab import *; from numpy import *"
            )
        case "run":
            return f"get_ipython().run_line_magic('run', {rest!r})"
    return ""


def _shell_call(node: ast.stmt) -> tuple[str, ...]:
    """The method and the arguments of a statement such as `get_ipython().magic("time f()")`."""
    match node:
        case ast.Expr(ast.Call(ast.Attribute(ast.Call(ast.Name("get_ipython")), method), arguments)):
            return method, *(str(each.value) for each in arguments if isinstance(each, ast.Constant))
    return ()


def exported_cell(node: ast.stmt) -> str | None:
    """The cell that nbconvert turned into this statement."""
    match _shell_call(node):
        case "run_cell_magic", name, line, body:
            return f"%%{name} {line}\n{body}"
        case "run_line_magic", name, rest if name != "run":
            return f"%{name} {rest}"
        case "magic", line:
            return f"%{line}"
    return None


def file_run_by(node: ast.stmt) -> str | None:
    """The file that a `%run` names."""
    match _shell_call(node):
        case "run_line_magic", "run", rest if found := re.match(r"""(-\w +)*("[^"]+"|'[^']+'|\S+)""", rest):
            return found[2].strip("\"'")
    return None
