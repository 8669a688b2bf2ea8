"""Finding engines by name, through pluggy. Each is only named here, and imported in its own process."""

from collections.abc import Iterator
from importlib.metadata import EntryPoint, entry_points
from importlib.util import find_spec
from typing import NamedTuple

import pluggy

PROJECT = "clusterspec"
hookspec = pluggy.HookspecMarker(PROJECT)
hookimpl = pluggy.HookimplMarker(PROJECT)

BUILT_IN = {
    "naive": "clusterspec.engines.naive",
    "vectorized": "clusterspec.engines.vectorized",
    "sorted-mst": "clusterspec.engines.sorted_mst",
}
ADAPTERS = {
    library: f"clusterspec.engines.adapters.{library}" for library in ("scipy", "sklearn", "fastcluster")
}


class Hooks:
    @hookspec
    def clusterspec_engines(self) -> dict[str, str] | None:
        """Map the names of engines to `module` or `module:attribute`."""


class Engines:
    """The plugin that stands for engines which know nothing of pluggy."""

    def __init__(self, targets: dict[str, str]) -> None:
        self.targets = targets

    @hookimpl
    def clusterspec_engines(self) -> dict[str, str]:
        return self.targets


class Registry(NamedTuple):
    targets: dict[str, str]
    problems: list[str]


def discover() -> Registry:
    """Ask each plugin apart, so that a broken one stops no other."""
    manager = pluggy.PluginManager(PROJECT)
    manager.add_hookspecs(Hooks)
    manager.register(Engines(BUILT_IN), "built-in engines")
    manager.register(
        Engines({name: ADAPTERS[name] for name in ADAPTERS if find_spec(name)}), "library adapters"
    )
    problems = list(_register_installed(manager))
    targets: dict[str, str] = {}
    for hook in manager.hook.clusterspec_engines.get_hookimpls():
        try:
            offered = dict(hook.function() or {})  # pyright: ignore[reportArgumentType, reportCallIssue]
        except (Exception, SystemExit) as error:
            problems.append(f"the plugin {hook.plugin_name} is broken: {error!r}")
            continue
        problems += [
            f"the plugin {hook.plugin_name} repeats the name {name!r}" for name in offered if name in targets
        ]
        targets |= {str(name): str(target) for name, target in offered.items() if name not in targets}
    return Registry(targets, problems)


def _register_installed(manager: pluggy.PluginManager) -> Iterator[str]:
    for entry in sorted(entry_points(group=PROJECT), key=lambda entry: (entry.name, entry.value)):
        name = f"{entry.name} ({entry.value})"
        try:
            manager.register(_plugin(entry), name)
        except (Exception, SystemExit) as error:
            yield f"the plugin {name} is broken: {error!r}"


def _plugin(entry: EntryPoint) -> object:
    """An entry point names an engine, unless it names an implementation of the hook."""
    if entry.attr == "clusterspec_engines":
        return EntryPoint(entry.name, entry.module, PROJECT).load()
    return Engines({entry.name: entry.value})
