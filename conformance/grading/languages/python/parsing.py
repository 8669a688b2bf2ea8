"""From a script or a notebook to its top-level statements, leaving out what Python cannot parse."""

import ast
import contextlib
import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from ..notebooks import Cell

MAGIC = re.compile(r"(\s*)(?:%time\s+(.*)|[%!?].*|[\w.]+\?+\s*|(?:pip|conda) install .*|\w+\s*=\s*[!%].*)")
STARTS_A_BLOCK = re.compile(r"(?!(else|elif|except|finally)\b)[^\s#)\]}]")
UNFINISHED = re.compile("never closed|triple-quoted|unexpected EOF")
DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
IMPORTS = (ast.Import, ast.ImportFrom)


class Statement(NamedTuple):
    node: ast.stmt
    filename: str

    @property
    def place(self) -> str:
        return f"{self.filename}, line {self.node.lineno}" + ", import" * isinstance(self.node, IMPORTS)


def statements(cells: Sequence[Cell], report: Callable[[SyntaxError], None]) -> list[Statement]:
    return [
        Statement(part, cell.label)
        for cell in cells
        for node in _parse(cell.source, cell.label, report)
        for part in _parts(node)
    ]


def _parse(text: str, filename: str, report: Callable[[SyntaxError], None]) -> list[ast.stmt]:
    """The whole text, or else each top-level block that can be parsed."""
    lines = re.split(r"\r\n?|\n", text.replace("\0", ""))
    first = next((line for line in lines if line.strip()), "")
    if ".ipynb cell" in filename:  # Jupyter lets a whole cell be indented
        lines = [line.removeprefix(first[: len(first) - len(first.lstrip())]) for line in lines]
    with contextlib.suppress(SyntaxError):
        return _parse_lines(lines, 0, len(lines), filename)
    starts = [at for at, line in enumerate(lines) if at and STARTS_A_BLOCK.match(line)]
    ends = [*(at for at in starts if not lines[at - 1].startswith("@")), len(lines)]
    found: list[ast.stmt] = []
    start = 0
    while later := [end for end in ends if end > start]:
        try:
            body, start = _parse_block(lines, start, later, filename)
            found += body
        except SyntaxError as error:
            report(error)
            start = later[0]
    return found


def _parse_block(lines: list[str], start: int, ends: list[int], filename: str) -> tuple[list[ast.stmt], int]:
    """A block goes on past a line in the first column, if that is within a string or a bracket."""
    errors: list[SyntaxError] = []
    for end in ends:
        try:
            return _parse_lines(lines, start, end, filename), end
        except SyntaxError as error:
            errors.append(error)
            if not UNFINISHED.search(error.msg):
                break
    raise errors[0]


def _parse_lines(lines: list[str], start: int, end: int, filename: str) -> list[ast.stmt]:
    """Magics are left out. Lines keep their numbers."""
    lines = [""] * start + lines[start:end]
    while True:
        try:
            return ast.parse("\n".join(lines), filename).body
        except SyntaxError as error:
            at = min(error.lineno or 1, len(lines)) - 1
            if not (magic := MAGIC.fullmatch(lines[at])):
                raise
            lines[at] = magic[1] + (magic[2] or "pass")


def _parts(node: ast.stmt) -> Iterator[ast.stmt]:
    """One missing package must not take its neighbors along."""
    match node:
        case ast.Import(names):
            yield from (ast.copy_location(ast.Import([name]), node) for name in names)
        case ast.ImportFrom(module, names, level):
            yield from (ast.copy_location(ast.ImportFrom(module, [name], level), node) for name in names)
        case _:
            yield node


def guarded(node: ast.stmt) -> list[ast.stmt] | None:
    """The body of `if __name__ == "__main__":`, if this is one."""
    match node:
        case ast.If(ast.Compare(ast.Name("__name__"), [ast.Eq()], [ast.Constant("__main__")]), body, []):
            return [part for inner in body for part in _parts(inner)]
    return None
