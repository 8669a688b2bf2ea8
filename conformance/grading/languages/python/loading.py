"""Loading a student's modules one statement at a time, so that an accident costs only that statement."""

import __future__

import ast
import sys
from collections.abc import Callable, Collection, Iterator, Sequence
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from ....protocol.worker import describe
from ..notebooks import cells_of
from .comparisons import ForgivingComparisons
from .parsing import DEFINITIONS, IMPORTS, Statement, guarded, statements
from .relevance import relevant, usage

PACKAGE = "submission"
MOST_PROBLEMS = 20


class Loader:
    """Also the finder and loader of the student's other modules."""

    def __init__(self, folder: Path, announce: Callable[[str], None], avoided: Collection[str]) -> None:
        """`announce` is told each statement before it runs. Those `avoided` ended an earlier process."""
        self.folder, self.announce, self.avoided = folder, announce, avoided
        self.problems: list[str] = []
        self.siblings = {path.stem for path in folder.rglob("*")}

    def load(self, file: str, wanted: Collection[str]) -> ModuleType:
        path = self.folder / file
        sys.path[:0] = [str(parent) for parent in path.parents if parent.is_relative_to(self.folder)]
        sys.meta_path.insert(sys.meta_path.index(PathFinder), self)
        sys.modules[PACKAGE] = ModuleType(PACKAGE)  # for relative imports
        sys.modules[PACKAGE].__path__ = [str(path.parent)]
        module = sys.modules[f"{PACKAGE}.graded"] = ModuleType(f"{PACKAGE}.graded")
        module.__file__, module.__package__ = str(path), PACKAGE
        self.exec_module(module, wanted)
        return module

    def find_spec(self, name: str, path: Sequence[str] | None, target: Any = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path)
        if spec and spec.origin and Path(spec.origin).is_relative_to(self.folder):
            spec.loader = self  # pyright: ignore[reportAttributeAccessIssue]
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType, wanted: Collection[str] | None = None) -> None:
        """With no `wanted` names, another module may ask for any."""
        path = Path(str(module.__file__))
        cells = cells_of(path.relative_to(self.folder).as_posix(), path.read_bytes())
        found = statements([cell._replace(label=f"{self.folder}/{cell.label}") for cell in cells], self._note)
        main = [Statement(node, each.filename) for each in found for node in guarded(each.node) or ()]
        compiled = list(self._compile([each for each in found if guarded(each.node) is None]))
        usages = [usage(statement.node, code) for statement, code in compiled]
        bound = {name for each in usages for name in each.binds}
        for statement, code in self._compile(main):
            # A main guard is not run, but for what the functions would otherwise lack.
            if (used := usage(statement.node, code)).binds - bound and _is_plain(statement.node):
                compiled.append((statement, code))
                usages.append(used)
        kept = relevant(usages, bound if wanted is None else wanted, self.siblings)
        for (statement, code), is_kept in zip(compiled, kept, strict=True):
            is_risky = len(self.avoided) > 1 and not _is_plain(statement.node)
            if is_kept and not is_risky and self._place(statement) not in self.avoided:
                own = {name: value for name in wanted or () if self._is_own(value := vars(module).get(name))}
                self._run(statement, code, module)
                # A later cell often reuses the name, for a result or for the library's function.
                for name, function in own.items():
                    now = vars(module).get(name)
                    if not callable(now) or (isinstance(statement.node, IMPORTS) and not self._is_own(now)):
                        vars(module)[name] = function

    def explain(self, error: BaseException) -> str:
        """The error, and the student's line that raised it."""
        trace = error.__traceback__
        while trace and not Path(trace.tb_frame.f_code.co_filename).is_relative_to(self.folder):
            trace = trace.tb_next
        return describe(error.with_traceback(trace)).replace(f"{self.folder}/", "")

    def _compile(self, found: list[Statement]) -> Iterator[tuple[Statement, CodeType]]:
        # Annotations are left unevaluated: a missing package that only they name then costs nothing.
        flags = __future__.annotations.compiler_flag
        for statement in found:
            tree = ast.fix_missing_locations(ForgivingComparisons().visit(ast.Module([statement.node], [])))
            try:
                yield statement, compile(tree, statement.filename, "exec", flags, dont_inherit=True)
            except SyntaxError as error:
                self._note(error)

    def _is_own(self, value: object) -> bool:
        home = sys.modules.get(getattr(value, "__module__", "")) if callable(value) else None
        return Path(getattr(home, "__file__", None) or "/").is_relative_to(self.folder)

    def _place(self, statement: Statement) -> str:
        return statement.place.removeprefix(f"{self.folder}/")

    def _run(self, statement: Statement, code: CodeType, module: ModuleType) -> None:
        self.announce(self._place(statement))
        try:
            exec(code, vars(module))
        except BaseException as error:
            self._note(error)

    def _note(self, error: BaseException) -> None:
        if len(self.problems) < MOST_PROBLEMS or isinstance(error, ModuleNotFoundError):
            self.problems.append(self.explain(error))


def _is_plain(node: ast.stmt) -> bool:
    """A definition, or an assignment that calls nothing but a built-in type or a library."""
    if isinstance(node, DEFINITIONS + IMPORTS):
        return True
    called = [inner.func for inner in ast.walk(node) if isinstance(inner, ast.Call)]
    return isinstance(node, ast.Assign | ast.AnnAssign) and all(
        not isinstance(function, ast.Name) or function.id in ("float", "int", "dict", "list", "set", "range")
        for function in called
    )
