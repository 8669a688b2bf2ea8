"""Python, as the grader sees it."""

import ast
import re
import textwrap
from collections.abc import Sequence
from pathlib import PurePosixPath
from typing import Any

from ....cases.argument import Argument
from ..language import Function, Language, as_comment
from ..notebooks import Cell
from .calling import FORMS, in_form
from .parsing import statements

WRITES_FILE = re.compile(r"\s*%%(?:write)?file +(\w+\.py) *\n")
# A submission gets the first tiers, up to the last one that it names. So a class shares a few templates.
TIERS = (
    ("numpy.random", "numpy.ma"),
    ("scipy.spatial.distance", "scipy.cluster.hierarchy"),
    ("pandas",),
    ("matplotlib.pyplot", "matplotlib.backends.backend_agg", "pylab", "mpl_toolkits.mplot3d"),
    ("sklearn.cluster", "sklearn.datasets", "sklearn.decomposition", "seaborn"),
)


class Expression(str):
    """Code that is written as it is, even inside a list."""

    def __repr__(self) -> str:
        return str(self)


WRITTEN_FORMS = FORMS | {
    "array": lambda array: Expression(f"np.array({array.tolist()})"),
    "dataframe": lambda array: Expression(
        f"pd.{'DataFrame' if array.ndim == 2 else 'Series'}({array.tolist()})"
    ),
}


class Python(Language):
    name = "python"
    suffix = ".py"
    session = f"{__package__}.session"

    def signs_of(self, function: str) -> Sequence[str]:
        defines = rf"(def|class)\s+{function}\b"
        return rf"(?m)^({defines}|{function}\s*=)", defines, rf"\b{function}\b", r"import\s+\*"

    def uses_file(self, code: str, file: str) -> bool:
        stem = re.escape(PurePosixPath(file).stem)
        imports = file.endswith(".py") and re.search(
            rf"(?m)^[ \t]*(from|import) [\w., ]{{0,200}}\b{stem}\b", code
        )
        return bool(imports or re.search(rf"%run .{{0,200}}\b{stem}\b", code))

    def functions(self, cells: Sequence[Cell]) -> list[Function]:
        nodes = [statement.node for statement in statements(cells, report=lambda error: None)]
        _spell_out_defaults(nodes)
        named = {node.name: node for node in nodes if isinstance(node, ast.FunctionDef | ast.ClassDef)}
        return [
            _class(node) if isinstance(node, ast.ClassDef) else _function(node) for node in named.values()
        ]

    def starter(self, heading: str, functions: Sequence[Function], has_frames: bool = False) -> str:
        imports = "import numpy as np\nimport pandas as pd" if has_frames else "import numpy as np"
        return "\n\n\n".join([f"{as_comment(heading)}\n\n{imports}", *map(_stub, functions)]) + "\n"

    def literal(self, argument: Argument, value: Any, form: str | None = None) -> str:
        return repr(in_form(value, form, argument.is_several, WRITTEN_FORMS))

    def written_files(self, cell: Cell) -> dict[str, str]:
        magic = WRITES_FILE.match(cell.source)
        return {magic[1]: cell.source[magic.end() :]} if magic else {}

    def preparation(self, code: str) -> tuple[str, ...]:
        """The libraries to import."""
        named = [at for at, tier in enumerate(TIERS) if any(_imports(code, module) for module in tier)]
        return tuple(module for tier in TIERS[: max(named, default=0) + 1] for module in tier)


def _imports(code: str, module: str) -> bool:
    package = module.partition(".")[0]
    return package in code and bool(re.search(rf"(\bimport\b|\bfrom\b|%)[\w., ]{{0,200}}\b{package}\b", code))


def _spell_out_defaults(nodes: list[ast.stmt]) -> None:
    """A default that names a constant of the file takes its value, as a starter has no such constant."""
    constants = {}
    for node in nodes:
        match node:
            case ast.Assign(targets=[ast.Name(name)], value=ast.Constant() as value):
                constants[name] = value
            case ast.FunctionDef() | ast.ClassDef():
                for each in (each for each in ast.walk(node) if isinstance(each, ast.arguments)):
                    each.defaults = [
                        constants.get(getattr(value, "id", ""), value) for value in each.defaults
                    ]


def _function(node: ast.FunctionDef, hidden: int = 0) -> Function:
    """The first `hidden` parameters are given by Python itself, as `self` is."""
    arguments = node.args
    positional = [*arguments.posonlyargs, *arguments.args]
    optional = positional[len(positional) - len(arguments.defaults) :]
    optional += [
        each for each, default in zip(arguments.kwonlyargs, arguments.kw_defaults, strict=True) if default
    ]
    for each in ast.walk(arguments):
        if isinstance(each, ast.arg):
            each.annotation = None  # it may name a package that a starter does not import
    return Function(
        node.name,
        tuple(each.arg for each in (*positional[hidden:], *arguments.kwonlyargs)),
        ast.get_docstring(node) or "",
        tuple(each.arg for each in optional),
        ast.unparse(arguments),
    )


def _class(node: ast.ClassDef) -> Function:
    methods = tuple(_function(each, hidden=1) for each in node.body if isinstance(each, ast.FunctionDef))
    creation = next((each for each in methods if each.name == "__init__"), Function(node.name, ()))
    return Function(
        node.name, creation.parameters, ast.get_docstring(node) or "", creation.optional, None, methods
    )


def _stub(function: Function) -> str:
    text = function.documentation.replace("\\", "\\\\").replace('"""', r"\"\"\"")
    ending = "\n" if "\n" in text or text.endswith('"') else ""
    docstring = f'"""{text}{ending}"""\n' if text else ""
    if function.methods:
        heading, body = f"class {function.name}:", "\n\n".join(map(_stub, function.methods))
    else:
        heading, body = f"def {function.name}({function.signature}):", "raise NotImplementedError"
    return f"{heading}\n{textwrap.indent(docstring + body, '    ')}"
