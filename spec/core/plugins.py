"""The pluggy hooks by which engines, operations and metrics arrive: the built-in ones like anyone's."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

import pluggy

T = TypeVar("T")

PROJECT = "clusterspec"
hookspec = pluggy.HookspecMarker(PROJECT)
hookimpl = pluggy.HookimplMarker(PROJECT)


class Hooks:
    @hookspec
    def clusterspec_engines(self) -> Mapping[str, str] | None:
        """Map the names of engines to `module` or `module:attribute`."""

    @hookspec
    def clusterspec_operations(self) -> Iterable[Any] | None:
        """List `Operation`s."""

    @hookspec
    def clusterspec_metrics(self) -> Iterable[Any] | None:
        """List `Metric`s."""

    @hookspec
    def clusterspec_conventions(self) -> Iterable[Any] | None:
        """List `Convention`s."""


@dataclass
class Offers(Generic[T]):
    """What the plugins offer through one hook, and why any of them was refused."""

    by_name: dict[str, T] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)


def gather(hook: str, built_in: object, named: Callable[[Any], Mapping[str, T]]) -> Offers[T]:
    """Call a hook on each plugin apart, so that a broken one stops no other.

    `named` gives what one plugin returned by name, and raises if it is not valid.
    """
    manager, offers = pluggy.PluginManager(PROJECT), Offers[T]()
    manager.add_hookspecs(Hooks)
    manager.register(built_in, PROJECT)
    for name, load in _installed(hook):
        try:
            if not manager.is_registered(plugin := load()):
                manager.register(plugin, name)
        except (Exception, SystemExit) as error:
            offers.problems.append(f"the plugin {name} is broken: {error!r}")
    for name, plugin in manager.list_name_plugin():
        call = manager.subset_hook_caller(hook, remove_plugins=manager.get_plugins() - {plugin})
        try:
            offered = {key: each for returned in call() for key, each in named(returned).items()}
        except (Exception, SystemExit) as error:
            if plugin is built_in:
                raise
            offers.problems.append(f"the plugin {name} is broken: {error!r}")
            continue
        for key, each in offered.items():
            if offers.by_name.setdefault(key, each) is not each:
                offers.problems.append(f"the plugin {name} repeats the name {key!r}")
    return offers


class Engines:
    """The plugin that stands for engines which know nothing of pluggy."""

    def __init__(self, targets: Mapping[str, str]) -> None:
        self.targets = targets

    @hookimpl
    def clusterspec_engines(self) -> Mapping[str, str]:
        return self.targets


def _installed(hook: str) -> Iterable[tuple[str, Callable[[], object]]]:
    """An entry point names a hook, and its module is the plugin; or else it names an engine."""
    from importlib import import_module
    from importlib.metadata import entry_points

    for entry in sorted(entry_points(group=PROJECT), key=lambda entry: (entry.name, entry.value)):
        name = f"{entry.name} ({entry.value})"
        if entry.attr == hook:
            yield name, lambda entry=entry: import_module(entry.module)
        elif hook == Hooks.clusterspec_engines.__name__ and not hasattr(Hooks, entry.attr or ""):
            yield name, lambda entry=entry: Engines({entry.name: entry.value})
