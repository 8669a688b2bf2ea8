"""From a script or a notebook to its top-level statements, leaving out what Python cannot parse."""

import ast
import bisect
import contextlib
import re
import warnings
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from ..notebooks import Cell
from .magics import as_python, cell_lines, exported_cell, is_foreign

STARTS_A_BLOCK = re.compile(r"(?!(else|elif|except|finally)\b)[^\s#)\]}]")
UNFINISHED = re.compile("never closed|triple-quoted|unexpected EOF")
MOST_MAGICS = 100  # in one block
MOST_ERRORS = 200  # in one cell, whose rest is then left out
LONGEST_SPAN = 500  # lines in the first column, within one string or bracket
DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
IMPORTS = (ast.Import, ast.ImportFrom)

Report = Callable[[SyntaxError], None]


class Statement(NamedTuple):
    node: ast.stmt
    cell: Cell
    is_guarded: bool = False  # by `if __name__ == "__main__":`

    @property
    def place(self) -> str:
        return f"{self.cell.label}, line {self.node.lineno}"


def statements(cells: Sequence[Cell], report: Report) -> list[Statement]:
    found = []
    for cell in cells:
        for node in _top_level(cell, report):
            main = _guarded(node)
            found += [Statement(part, cell, bool(main)) for inner in main or [node] for part in _parts(inner)]
    return found


def _top_level(cell: Cell, report: Report) -> Iterator[ast.stmt]:
    if is_foreign(cell.source):
        return
    for node in _parse(cell, report):
        if source := exported_cell(node):
            yield from _top_level(cell._replace(source=source, first_line=node.lineno), report)
        else:
            yield node


def _parse(cell: Cell, report: Report) -> list[ast.stmt]:
    """The whole cell, or else each top-level block that can be parsed."""
    lines = cell_lines(cell.source)
    with contextlib.suppress(SyntaxError):
        return _parse_lines(lines, cell.first_line, cell.label)
    starts = [at for at, line in enumerate(lines) if at and STARTS_A_BLOCK.match(line)]
    ends = [*(at for at in starts if not lines[at - 1].startswith("@")), len(lines)]
    found: list[ast.stmt] = []
    start = errors = 0
    while start < len(lines) and errors < MOST_ERRORS:
        following = bisect.bisect(ends, start)
        try:
            body, start = _parse_block(lines, start, ends[following : following + LONGEST_SPAN], cell)
            found += body
        except SyntaxError as error:
            report(error)
            start, errors = ends[following], errors + 1
    return found


def _parse_block(lines: list[str], start: int, ends: list[int], cell: Cell) -> tuple[list[ast.stmt], int]:
    """A block goes on past a line in the first column, if that is within a string or a bracket."""
    errors: list[SyntaxError] = []
    for end in ends:
        try:
            return _parse_lines(lines[start:end], cell.first_line + start, cell.label), end
        except SyntaxError as error:
            errors.append(error)
            if not UNFINISHED.search(error.msg):
                break
    raise errors[0]


def _parse_lines(lines: list[str], first_line: int, label: str) -> list[ast.stmt]:
    """Only a line that Python refuses is taken for a magic."""
    lines, magics = lines.copy(), 0
    while True:
        try:
            with warnings.catch_warnings(action="ignore"):
                return ast.increment_lineno(ast.parse("\n".join(lines), label), first_line - 1).body
        except (RecursionError, MemoryError):
            raise SyntaxError("the statement is too deep", (label, first_line, None, None)) from None
        except SyntaxError as error:
            at = min(error.lineno or 1, len(lines)) - 1
            meaning = as_python(lines[at])
            if meaning is None or magics == MOST_MAGICS:
                error.lineno = first_line + at
                raise
            lines[at], magics = meaning, magics + 1


def _parts(node: ast.stmt) -> Iterator[ast.stmt]:
    """One missing package must not take its neighbors along."""
    match node:
        case ast.Import(names):
            yield from (ast.copy_location(ast.Import([name]), node) for name in names)
        case ast.ImportFrom(module, names, level):
            yield from (ast.copy_location(ast.ImportFrom(module, [name], level), node) for name in names)
        case _:
            yield node


def _guarded(node: ast.stmt) -> list[ast.stmt]:
    """The body of `if __name__ == "__main__":`, if this is one."""
    match node:
        case ast.If(ast.Compare(ast.Name("__name__"), [ast.Eq()], [ast.Constant("__main__")]), body, []):
            return body
    return []


def without_drafts(found: list[Statement]) -> list[Statement]:
    """A real function is not replaced by a stub, nor by a version that its author never ran if it was run."""
    kept: list[Statement] = []
    real: dict[str, Cell] = {}
    for statement in found:
        if isinstance(node := statement.node, ast.FunctionDef):
            is_stub = all(map(_does_nothing, node.body))
            if node.name in real and (is_stub or (real[node.name].was_run and not statement.cell.was_run)):
                continue
            if not is_stub:
                real[node.name] = statement.cell
        kept.append(statement)
    return kept


def _does_nothing(node: ast.stmt) -> bool:
    match node:
        case ast.Pass() | ast.Expr(ast.Constant()) | ast.Return(None | ast.Constant(None)):
            return True
        case ast.Raise(ast.Name("NotImplementedError") | ast.Call(ast.Name("NotImplementedError"))):
            return True
    return False
