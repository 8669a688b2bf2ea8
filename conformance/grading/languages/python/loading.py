"""Loading a student's modules one statement at a time, so that an accident costs only that statement."""

import __future__

import ast
import sys
from collections.abc import Callable, Collection, Iterator, Sequence
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, NamedTuple

from ..notebooks import cells_of
from .comparisons import ForgivingComparisons
from .history import History, Names
from .identities import numbered_id
from .magics import file_run_by
from .mishaps import ANY_NAME, Mishaps
from .parsing import DEFINITIONS, IMPORTS, Statement, statements, without_drafts
from .relevance import Usage, relevant, usage

PACKAGE = "submission"


class Step(NamedTuple):
    statement: Statement
    code: CodeType
    usage: Usage


class Loader:
    """Also the finder and loader of the student's other modules."""

    def __init__(
        self, mishaps: Mishaps, announce: Callable[[Statement], None], avoided: Collection[str]
    ) -> None:
        """`announce` is told each statement before it runs. Those `avoided` ended an earlier process."""
        self.mishaps, self.folder, self.announce, self.avoided = mishaps, mishaps.folder, announce, avoided
        self.module = ModuleType(f"{PACKAGE}.graded")
        self.views: dict[str, Names] = {}
        self.hidden: Names = {}  # what the present view has replaced

    def load(self, file: str, wanted: Collection[str]) -> None:
        path = self.folder / file
        sys.path[:0] = [str(parent) for parent in path.parents if parent.is_relative_to(self.folder)]
        sys.meta_path.insert(sys.meta_path.index(PathFinder), self)
        sys.modules[PACKAGE] = ModuleType(PACKAGE)  # for relative imports
        sys.modules[PACKAGE].__path__ = [str(path.parent)]
        sys.modules[self.module.__name__] = self.module
        self.module.__file__, self.module.__package__ = str(path), PACKAGE
        self.views = self._execute(self.module, wanted).views()

    @property
    def defined(self) -> list[str]:
        callables = (
            name for name, value in vars(self.module).items() if callable(value) and value is not numbered_id
        )
        awaiting_a_package = (name for name, mishap in self.mishaps.lost.items() if mishap.missing)
        return list(dict.fromkeys([*self.views, *callables, *awaiting_a_package]))

    def turn_to(self, function: str) -> Any:
        """The function, with the global names put back as they were when its author used it."""
        names, view = vars(self.module), self.views.get(function, {})
        names.update(self.hidden)
        self.hidden = {name: names[name] for name in view if name in names}
        names.update(view)
        if function not in names:
            raise NameError(f"name {function!r} is not defined", name=function)
        return names[function]

    def find_spec(self, name: str, path: Sequence[str] | None, target: Any = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path)
        if spec and spec.origin and Path(spec.origin).is_relative_to(self.folder):
            spec.loader = self  # pyright: ignore[reportAttributeAccessIssue]
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        self._execute(module, wanted=())

    def _execute(self, module: ModuleType, wanted: Collection[str]) -> History:
        vars(module)["id"] = numbered_id
        steps = list(self._compile(without_drafts(list(self._read(Path(str(module.__file__)), set())))))
        nodes, usages = [step.statement.node for step in steps], [step.usage for step in steps]
        history, chosen = History(nodes, usages, wanted, self._is_own), self._choose(steps, wanted)
        for at, step in enumerate(steps):
            history.before(at)
            if at in chosen:
                self._run(step, module)
                history.after(at, vars(module))
        return history

    def _read(self, path: Path, seen: set[Path]) -> Iterator[Statement]:
        """The statements of a file, with those of the files that it runs through `%run`."""
        seen.add(path)
        cells = cells_of(path.relative_to(self.folder).as_posix(), path.read_bytes())
        self.mishaps.labels.update(cell.label for cell in cells)
        for statement in statements(cells, self.mishaps.note):
            if not (name := file_run_by(statement.node)):
                yield statement
                continue
            for other in ((path.parent / each).resolve() for each in (name, f"{name}.py")):
                if other.is_relative_to(self.folder) and other.is_file() and other not in seen:
                    yield from self._read(other, seen)

    def _compile(self, found: list[Statement]) -> Iterator[Step]:
        # Annotations are left unevaluated: a missing package that only they name then costs nothing.
        flags = __future__.annotations.compiler_flag
        for statement in found:
            try:
                tree = ast.fix_missing_locations(
                    ForgivingComparisons().visit(ast.Module([statement.node], []))
                )
                code = compile(tree, statement.cell.label, "exec", flags, dont_inherit=True)
                yield Step(statement, code, usage(statement.node, code))
            except (SyntaxError, RecursionError) as error:
                self.mishaps.note(error)

    def _choose(self, steps: list[Step], wanted: Collection[str]) -> set[int]:
        """With no `wanted` names, another module may ask for any."""
        bound = {name for step in steps if not step.statement.is_guarded for name in step.usage.binds}
        # A main guard is not run, but for what the functions would otherwise lack.
        offered = {
            at: step.usage
            for at, step in enumerate(steps)
            if not step.statement.is_guarded or (step.usage.binds - bound and _is_plain(step.statement.node))
        }
        kept = relevant(list(offered.values()), wanted or bound, self.mishaps.handed_in)
        return {
            at
            for at, is_kept in zip(offered, kept, strict=True)
            if is_kept and self._is_safe(steps[at].statement)
        }

    def _is_safe(self, statement: Statement) -> bool:
        """After two accidents, only plain statements are run."""
        return statement.place not in self.avoided and (len(self.avoided) < 2 or _is_plain(statement.node))

    def _is_own(self, value: object) -> bool:
        home = sys.modules.get(getattr(value, "__module__", "")) if callable(value) else None
        return Path(getattr(home, "__file__", None) or "/").is_relative_to(self.folder)

    def _run(self, step: Step, module: ModuleType) -> None:
        self.announce(step.statement)
        try:
            exec(step.code, vars(module))
        except BaseException as error:
            match step.statement.node:
                case ast.ImportFrom(names=[ast.alias("*")]):
                    self.mishaps.note(error, [ANY_NAME])
                case _:
                    self.mishaps.note(error, step.usage.binds)


def _is_plain(node: ast.stmt) -> bool:
    """A definition, or an assignment that calls nothing but a built-in type or a library."""
    if isinstance(node, DEFINITIONS + IMPORTS):
        return True
    called = [inner.func for inner in ast.walk(node) if isinstance(inner, ast.Call)]
    return isinstance(node, ast.Assign | ast.AnnAssign) and all(
        not isinstance(function, ast.Name) or function.id in ("float", "int", "dict", "list", "set", "range")
        for function in called
    )
