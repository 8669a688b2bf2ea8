"""Mechanical mutants: every program that differs from a given one by one small edit."""

import ast
from collections.abc import Iterator
from copy import deepcopy
from typing import NamedTuple

OPERATORS = {
    ast.Add: [ast.Sub, ast.Mult],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Add, ast.Div],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.FloorDiv: [ast.Div],
    ast.Pow: [ast.Mult],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.Eq: [ast.NotEq, ast.GtE],
    ast.NotEq: [ast.Eq, ast.Lt],
    ast.NotIn: [ast.In],
    ast.Or: [ast.And],
}
NAMES = {
    "min": ["max"],
    "max": ["min", "sum"],
    "sum": ["max"],
    "abs": ["float"],
    "sorted": ["list"],
    "mean": ["sum", "max"],
    "argmin": ["argmax"],
    "minimum": ["maximum"],
    "maximum": ["minimum", "add"],
    "sqrt": ["fabs"],
    "zeros": ["ones"],
}
SIBLINGS = [
    "i j",
    "a b",
    "p q",
    "n k",
    "left right",
    "pa pb",
    "ga gb",
    "center overall",
    "x last",
    "old centers",
]


class Mutant(NamedTuple):
    program: str
    change: str
    source: str


def mutants(program: str, source: str) -> Iterator[Mutant]:
    tree = ast.parse(source)
    original, seen = ast.unparse(tree), set()
    function = next(node for node in tree.body if isinstance(node, ast.FunctionDef))
    names = {node.id for node in ast.walk(function) if isinstance(node, ast.Name)}
    body = [statement for statement in function.body if "NotImplementedError" not in ast.unparse(statement)]
    for node in [node for statement in body for node in ast.walk(statement)]:
        for replacement in _replacements(node, names):
            # A copy that takes the replacement for the node's own copy.
            mutated = ast.unparse(ast.fix_missing_locations(deepcopy(tree, {id(node): replacement})))
            if mutated != original and mutated not in seen:
                seen.add(mutated)
                lines = zip(original.splitlines(), mutated.splitlines(), strict=False)
                yield Mutant(
                    program, next(f"{a.strip()}  ->  {b.strip()}" for a, b in lines if a != b), mutated
                )


def _replacements(node: ast.AST, names: set[str]) -> list[ast.AST]:
    match node:
        case ast.BinOp(left, op, right):
            return [left, *(ast.BinOp(left, other(), right) for other in OPERATORS.get(type(op), []))]
        case ast.Compare(left, [op], rights):
            return [ast.Compare(left, [other()], rights) for other in OPERATORS.get(type(op), [])]
        case ast.BoolOp(op, values):
            return [*values, *(ast.BoolOp(other(), values) for other in OPERATORS.get(type(op), []))]
        case ast.Constant(bool(value)):
            return [ast.Constant(not value)]
        case ast.Constant(int(value) | float(value)):
            return [ast.Constant(value + 1), ast.Constant(value - 1)]
        case ast.Attribute(_, "inf"):
            return [ast.Constant(1000.0), ast.Constant(0.0)]
        case ast.Attribute(value, name):
            return [ast.Attribute(value, other) for other in NAMES.get(name, [])]
        case ast.Name(name, ast.Load()):
            siblings = {other for pair in SIBLINGS if name in pair.split() for other in pair.split()}
            return [ast.Name(other) for other in [*NAMES.get(name, []), *sorted(siblings & names)]]
        case ast.Call(ast.Name("range"), [*first, last]):
            return [ast.Call(node.func, [*first, ast.BinOp(last, ast.Sub(), ast.Constant(1))], [])]
        case ast.AugAssign(target, _, value):
            return [ast.Pass(), ast.Assign([target], value)]
        case ast.Assign([ast.Subscript(), *_]) | ast.Expr() | ast.Delete() | ast.Break():
            return [ast.Pass()]
    return []
