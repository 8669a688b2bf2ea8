"""From a script or a notebook to its top-level statements, leaving out what Python cannot parse."""

import ast
import json
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

MAGIC = re.compile(r"(\s*)(?:%time\s+(.*)|[%!?].*|[\w.]+\?+\s*|(?:pip|conda) install .*|\w+\s*=\s*[!%].*)")
STARTS_A_BLOCK = re.compile(r"(?!(else|elif|except|finally)\b)[^\s#)\]}]")
DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
IMPORTS = (ast.Import, ast.ImportFrom)


class Statement(NamedTuple):
    node: ast.stmt
    filename: str

    @property
    def place(self) -> str:
        return f"{self.filename}, line {self.node.lineno}" + ", import" * isinstance(self.node, IMPORTS)


def statements(path: Path, report: Callable[[SyntaxError], None]) -> list[Statement]:
    """A notebook comes as the JSON list of its cells."""
    text = path.read_text(encoding="utf-8")
    if path.suffix == ".ipynb":
        cells = {f"{path} cell {number}": cell for number, cell in enumerate(json.loads(text), start=1)}
    else:
        cells = {str(path): text}
    return [
        Statement(part, filename)
        for filename, cell in cells.items()
        for node in _parse(cell, filename, report)
        for part in _parts(node)
    ]


def _parse(text: str, filename: str, report: Callable[[SyntaxError], None]) -> list[ast.stmt]:
    """Blank out a magic or a broken block, and try again. Lines keep their numbers."""
    lines = re.split(r"\r\n?|\n", text.replace("\0", ""))
    first = next((line for line in lines if line.strip()), "")
    if ".ipynb cell" in filename:  # Jupyter lets a whole cell be indented
        lines = [line.removeprefix(first[: len(first) - len(first.lstrip())]) for line in lines]
    while True:
        try:
            return ast.parse("\n".join(lines), filename).body
        except SyntaxError as error:
            at = min(error.lineno or 1, len(lines)) - 1
            if magic := MAGIC.fullmatch(lines[at]):
                lines[at] = magic[1] + (magic[2] or "pass")
                continue
            report(error)
            block = _block(lines, at, is_empty="expected an indented block" in error.msg)
            if not any(lines[block]):
                return []
            lines[block] = [""] * len(lines[block])


def _block(lines: list[str], at: int, is_empty: bool) -> slice:
    """The top-level block of a line. Python blames one with no body on the line that follows it."""
    starts = [number for number, line in enumerate(lines) if STARTS_A_BLOCK.match(line)]
    blames_next = is_empty and at in starts and any(line.strip() for line in lines[at + 1 :])
    start = max((number for number in starts if number <= at - blames_next), default=0)
    end = min((number for number in starts if number > start), default=len(lines))
    while start and lines[start - 1].startswith("@"):
        start -= 1
    return slice(start, max(end, at + 1 - blames_next))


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
