"""Which top-level statements the graded functions may depend on. The others are demonstrations.

In doubt, a statement is run.
"""

import ast
import dis
from collections import defaultdict
from collections.abc import Collection, Iterator
from types import CodeType
from typing import NamedTuple

from .parsing import DEFINITIONS, IMPORTS

# Through these, a statement can change anything.
FAR_REACHING = {"sys", "setrecursionlimit", "getcontext", "exec", "globals", "locals", "vars", "setattr"}
LOOKS_UP_ANYTHING = {"eval", "exec", "globals"}


class Usage(NamedTuple):
    """The global names of a statement."""

    reads: set[str]
    binds: set[str]
    alters: set[str]  # as in `table[key] = value`, or `global counter` in a function
    is_definition: bool  # of a function, or an import
    is_class: bool


def usage(node: ast.stmt, code: CodeType) -> Usage:
    names = defaultdict(set)
    for inner in _nested(code):
        for instruction in dis.get_instructions(inner):
            if instruction.opcode in dis.hasname:
                names[instruction.opname, inner is code].add(instruction.argval)
    reads = {name for (opname, _), found in names.items() if opname in READS for name in found}
    alters = names["STORE_GLOBAL", False]
    if not isinstance(node, DEFINITIONS):
        alters = alters | {name for inner in ast.walk(node) if (name := _altered(inner))}
    binds = names["STORE_NAME", True] | names["STORE_GLOBAL", True]
    is_class = isinstance(node, ast.ClassDef)
    return Usage(reads, binds, alters, isinstance(node, DEFINITIONS + IMPORTS), is_class)


READS = ("LOAD_NAME", "LOAD_GLOBAL", "LOAD_FROM_DICT_OR_GLOBALS")


def _nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _nested(constant)


def _altered(node: ast.AST) -> str | None:
    if not isinstance(node, ast.Attribute | ast.Subscript) or isinstance(node.ctx, ast.Load):
        return None
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return node.id if isinstance(node, ast.Name) else None


def relevant(usages: list[Usage], wanted: Collection[str], siblings: Collection[str]) -> list[bool]:
    """Definitions, and whatever may make or change something that the wanted names lead to."""
    definitions = defaultdict(list)
    variables = set(siblings)  # what a mere mention may change
    for each in usages:
        variables |= each.alters | (each.binds if each.is_class or not each.is_definition else set())
        for name in each.binds if each.is_definition else ():
            definitions[name].append(each)

    def reached(names: Collection[str]) -> set[str]:
        found, pending = set(), list(names)
        while pending:
            if (name := pending.pop()) not in found:
                found.add(name)
                pending += [other for each in definitions[name] for other in each.reads | each.alters]
        return found

    touched = [reached(each.reads) | each.binds | each.alters for each in usages]
    kept, needed = [each.is_definition for each in usages], reached(wanted)
    while not needed & LOOKS_UP_ANYTHING:
        joining = [
            at
            for at, each in enumerate(usages)
            if not kept[at] and (touched[at] & needed & variables or each.reads & FAR_REACHING)
        ]
        if not joining:
            return kept
        for at in joining:
            kept[at] = True
            needed |= touched[at]
    return [True] * len(usages)
