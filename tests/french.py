"""Finding the texts of a folder that a reader may ask for in French."""

import ast

import jinja2
from jinja2 import nodes

from clusterspec.reports.language import french
from tests.support import ROOT

# The calls that take a text to translate, and its place among their arguments.
CALLS = {"_": 0, "translate": 0, "fails": 0, "is_undecided": 0, "Malformed": 0, "Sentence": 0, "Clause": 1}


def untranslated(*paths):
    """The texts with no French in these files or folders, which are given from the repository's root."""
    return sorted(texts(*paths) - french().keys())


def texts(*paths):
    found = [file for path in paths for file in (ROOT / path, *(ROOT / path).rglob("*"))]
    modules = [ast.parse(file.read_text(encoding="utf-8")) for file in found if file.suffix == ".py"]
    pages = [file.read_text(encoding="utf-8") for file in found if file.suffix in (".html", ".jinja")]
    return {*_in_python(modules), *(text for page in pages for text in _in_template(page))}


def _in_python(modules):
    everything = [node for module in modules for node in ast.walk(module)]
    calls = CALLS | dict(_helpers(everything))
    for call in everything:
        if isinstance(call, ast.Call):
            place = calls.get(getattr(call.func, "attr", None) or getattr(call.func, "id", None))
            if place is not None and place < len(call.args):
                yield from _literals(call.args[place])


def _helpers(everything):
    """The functions that pass a text on, known by a parameter called `template` or `statement`."""
    for function in everything:
        if isinstance(function, ast.FunctionDef):
            names = [
                each.arg for each in function.args.posonlyargs + function.args.args if each.arg != "self"
            ]
            yield from ((function.name, names.index(name)) for name in {"template", "statement"} & {*names})


def _literals(expression):
    match expression:
        case ast.Constant(str(text)):
            yield text
        case ast.IfExp(body=one, orelse=other):
            yield from (*_literals(one), *_literals(other))
        case ast.JoinedStr():
            yield ast.unparse(expression)  # an f-string can have no key, and so is always reported


def _in_template(source):
    for call in jinja2.Environment().parse(source).find_all(nodes.Call):
        if isinstance(call.node, nodes.Name) and call.node.name == "_":
            yield from (text.value for text in call.args[:1] if isinstance(text, nodes.Const))
