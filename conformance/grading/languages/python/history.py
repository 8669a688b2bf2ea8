"""A function as it stood when its author used it, whatever later statements do to its names."""

import ast
import builtins
from collections.abc import Callable, Collection, Sequence
from types import ModuleType
from typing import Any

from .parsing import DEFINITIONS, IMPORTS
from .relevance import Dependencies, Usage

Names = dict[str, Any]


class History:
    """Follows the global names of a file while its statements run, for each of the wanted functions."""

    def __init__(
        self,
        nodes: Sequence[ast.stmt],
        usages: Sequence[Usage],
        wanted: Collection[str],
        is_own: Callable[[object], bool],
    ) -> None:
        self.nodes, self.is_own = nodes, is_own
        self.called = _called_in_definitions(nodes)
        self.moments = {function: _moments(function, usages) for function in wanted}
        self.seen: Names = {}
        self.latest: dict[str, Names] = {}  # since the function was defined, less the accidents
        self.used: dict[str, Names] = {}  # when it was last used

    def before(self, at: int) -> None:
        for function, names in self.latest.items():
            if at in self.moments[function] and self.seen.get(function) is names[function]:
                self.used[function] = names.copy()

    def after(self, at: int, names: Names) -> None:
        changed = {
            name: value
            for name, value in names.items()
            if name not in self.seen or self.seen[name] is not value
        }
        self.seen = names.copy()
        for function in self.moments:
            latest = self.latest.get(function, {})
            accepted = {name: self._surviving(name, latest, new, at) for name, new in changed.items()}
            if function in changed and callable(new := changed[function]) and accepted[function] is new:
                self.latest[function], self.used[function] = names.copy(), {}
            else:
                latest.update(accepted)

    def views(self) -> dict[str, Names]:
        """For each function, the names that must hold something else than they do at the end of the file."""
        views = {function: names | self.used[function] for function, names in self.latest.items()}
        return {
            function: {name: value for name, value in view.items() if self.seen.get(name, self) is not value}
            for function, view in views.items()
        }

    def _surviving(self, name: str, latest: Names, new: Any, at: int) -> Any:
        """A later cell often reuses a name for a result, or imports the library's function of that name."""
        old = latest.get(name, vars(builtins).get(name) if name in self.called else None)
        if isinstance(old, ModuleType):
            return new if isinstance(new, ModuleType) else old
        if callable(old) and not callable(new):
            return old
        is_from_library = isinstance(self.nodes[at], IMPORTS) and not self.is_own(new)
        return old if is_from_library and self.is_own(old) else new


def _called_in_definitions(nodes: Sequence[ast.stmt]) -> set[str]:
    inner = (each for node in nodes if isinstance(node, DEFINITIONS) for each in ast.walk(node))
    return {each.func.id for each in inner if isinstance(each, ast.Call) and isinstance(each.func, ast.Name)}


def _moments(function: str, usages: Sequence[Usage]) -> set[int]:
    """The statements that use the function. If none does, the one that takes a helper of it for another."""
    dependencies = Dependencies(usages)
    start = max(
        (at for at, each in enumerate(usages) if each.is_definition and function in each.binds), default=0
    )
    later = list(enumerate(usages))[start:]
    uses = {
        at for at, each in later if not each.is_definition and function in dependencies.reached(each.reads)
    }
    return uses or _helper_taken(function, usages, start)


def _helper_taken(function: str, usages: Sequence[Usage], start: int) -> set[int]:
    """The first statement that defines a helper of the function anew, for another function to use."""
    own, later = Dependencies(usages).reached([function]), list(enumerate(usages))[start:]
    helpers = own & {name for each in usages[:start] if each.is_definition for name in each.binds}
    redefined = {at: each.binds & helpers - {function} for at, each in later if each.is_definition}
    for at, names in redefined.items():
        if names and any(
            each.is_definition and each.reads & names and not each.binds & own for each in usages[at:]
        ):
            return {at}
    return set()
