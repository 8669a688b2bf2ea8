"""Which top-level statements the graded functions may depend on. The others are demonstrations.

In doubt, a statement is run.
"""

import ast
import dis
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from types import CodeType
from typing import NamedTuple

from .parsing import DEFINITIONS, IMPORTS

# Through these, a statement can change anything.
FAR_REACHING = {"sys", "setrecursionlimit", "getcontext", "exec", "globals", "locals", "vars", "setattr"}
SETS_UP_A_LIBRARY = {"pandas", "set_option"}  # as in tqdm.pandas()
LOOKS_UP_ANYTHING = {"eval", "exec", "globals"}
# The files count as one variable, which these functions and methods may read or change.
FILES = "<files>"
USES_FILES = re.compile(
    r"open|mkdir|makedirs|chdir|copy(file|tree)|touch|genfromtxt|(save|load|read_|write_)\w*|to_(csv|json|pickle)"
)
READS = ("LOAD_NAME", "LOAD_GLOBAL", "LOAD_FROM_DICT_OR_GLOBALS")


class Usage(NamedTuple):
    """The global names of a statement."""

    reads: set[str]
    binds: set[str]
    alters: set[str]  # as in `table[key] = value`, or `global counter` in a function
    is_definition: bool  # of a function, or an import
    is_class: bool
    is_far_reaching: bool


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
    if not isinstance(node, IMPORTS) and any(
        USES_FILES.fullmatch(name) for each in names.values() for name in each
    ):
        alters = alters | {FILES}
    binds = names["STORE_NAME", True] | names["STORE_GLOBAL", True]
    is_class = isinstance(node, ast.ClassDef)
    is_far_reaching = bool(reads & FAR_REACHING or SETS_UP_A_LIBRARY.intersection(code.co_names))
    return Usage(reads, binds, alters, isinstance(node, DEFINITIONS + IMPORTS), is_class, is_far_reaching)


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


class Dependencies:
    """How the statements of one file lead to each other, through their names."""

    def __init__(self, usages: Iterable[Usage]) -> None:
        self.definitions: dict[str, list[Usage]] = defaultdict(list)
        for each in usages:
            if each.is_definition:
                for name in each.binds:
                    self.definitions[name].append(each)

    def reached(self, names: Collection[str]) -> set[str]:
        """These names, those that their definitions use, and so on."""
        found, pending = set(), list(names)
        while pending:
            if (name := pending.pop()) not in found:
                found.add(name)
                pending += [other for each in self.definitions[name] for other in each.reads | each.alters]
        return found


def relevant(usages: list[Usage], wanted: Collection[str], siblings: Collection[str]) -> list[bool]:
    """Definitions, and whatever may make or change something that the wanted names lead to."""
    reached = Dependencies(usages).reached
    variables = set(siblings)  # what a mere mention may change
    for each in usages:
        variables |= each.alters | (each.binds if each.is_class or not each.is_definition else set())
    touched = [reached(each.reads) | each.binds | each.alters for each in usages]
    kept, needed = [each.is_definition for each in usages], reached(wanted)
    while not needed & LOOKS_UP_ANYTHING:
        joining = [
            at
            for at, each in enumerate(usages)
            if not kept[at] and (touched[at] & needed & variables or each.is_far_reaching)
        ]
        if not joining:
            return kept
        for at in joining:
            kept[at] = True
            needed |= touched[at]
    return [True] * len(usages)
