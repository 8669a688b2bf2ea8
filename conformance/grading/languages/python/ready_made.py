"""Watching calls to ready-made clustering, and misleading them to see whether an answer depends on them."""

import builtins
import copy
import functools
import inspect
import random
import re
import sys
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from importlib.machinery import ModuleSpec, SourceFileLoader
from types import ModuleType
from typing import Any, NamedTuple

import numpy as np

from .comparisons import COMPARED

NUDGE = 2.0**-36  # far above rounding, and far below any tolerance


class Shelf(NamedTuple):
    modules: str
    functions: str
    operations: tuple[str, ...] = ()  # whose job they do; none stands for all


SHELVES = (
    Shelf(
        r"scipy\.cluster",
        "linkage|single|complete|average|weighted|centroid|median|ward|fclusterdata|kmeans2?|_kmeans"
        "|nn_chain|mst_single_linkage|fast_linkage",
    ),
    Shelf(r"scipy\.cluster", "fcluster|cut_tree|cophenet|cophenetic_distances", ("cut", "cophenetic")),
    Shelf(r"scipy\.cluster", "vq|py_vq", ("assign",)),
    Shelf(r"scipy\.cluster", "update_cluster_means", ("centroids",)),
    Shelf(
        r"sklearn\.cluster", r"fit|fit_predict|fit_transform|k_means|\w+_tree|_\w+_linkage|_kmeans_single_\w+"
    ),
    Shelf(r"sklearn\.metrics", r"pairwise_distances_argmin(_min)?", ("assign",)),
    Shelf(r"sklearn\.metrics", "(pairwise|euclidean|manhattan)_distances", ("distances",)),
    Shelf(r"scipy\.spatial", "pdist|cdist|distance_matrix", ("distances",)),
    Shelf(r"scipy\.sparse\.csgraph", "minimum_spanning_tree", ("spanning_tree",)),
    Shelf(r"scipy\.sparse\.csgraph", "shortest_path|floyd_warshall|dijkstra|johnson", ("shortest_paths",)),
    Shelf(r"scipy\.special", "stirling2", ("partition_count",)),
    Shelf(r"_?fastcluster", r"linkage\w*|single|complete|average|weighted|centroid|median|ward"),
    Shelf(r"clusterspec\.(engines|spec)", r"[a-z]\w*"),
    Shelf(r"networkx", "minimum_spanning_(tree|edges)|(kruskal|prim|boruvka)_mst_edges", ("spanning_tree",)),
    Shelf(r"networkx", r"floyd_warshall\w*|all_pairs_\w+_path_length", ("shortest_paths",)),
)


class Watch:
    """What happens during one call of a graded function."""

    def __init__(self) -> None:
        self.operation, self.allowed, self.probe = "", (), None
        self.used: set[str] = set()
        self.recorded: dict[str, list[Any]] = defaultdict(list)
        self.is_inside = False

    def begin(self, operation: str, allowed: Collection[str], probe: str | None) -> None:
        """A probe may `record` the arguments of ready-made functions, `replay` those, or `nudge` them."""
        self.operation, self.allowed, self.probe, self.used = operation, allowed, probe, set()
        if probe != "replay":
            self.recorded.clear()

    def call(self, shelf: Shelf, name: str, function: Callable[..., Any], args: Any, kwargs: Any) -> Any:
        is_its_job = self.operation and self.operation in (shelf.operations or (self.operation,))
        if self.is_inside or not is_its_job:
            return function(*args, **kwargs)
        is_allowed = any(name.startswith(each) or name.endswith(f".{each}") for each in self.allowed)
        if not is_allowed and ".check_" not in name:
            self.used.add(name)
            own = int(function.__name__.startswith("fit"))  # an estimator must stay the caller's
            if self.probe == "record":
                self.recorded[name].append(copy.deepcopy((args[own:], kwargs)))
            elif self.probe == "replay" and self.recorded[name]:
                others, kwargs = self.recorded[name].pop(0)
                args = (*args[:own], *others)
            elif self.probe == "nudge":
                args, kwargs = [*map(_nudged, args)], {key: _nudged(each) for key, each in kwargs.items()}
        self.is_inside, states = True, (random.getstate(), np.random.get_state())
        try:
            return function(*args, **kwargs)
        finally:
            self.is_inside = False
            random.setstate(states[0])  # the student's own draws must not depend on the probe
            np.random.set_state(states[1])


WATCH = Watch()


def _nudged(value: Any) -> Any:
    return value * (1 + NUDGE) if isinstance(value, np.ndarray) and value.dtype == float else value


def watch_imports() -> None:
    sys.meta_path.insert(0, _Finder())
    setattr(builtins, COMPARED, lambda: bool(WATCH.used))


class _Finder:
    """Wraps the functions of a module as soon as it has run, before any other takes them from it."""

    def find_spec(self, name: str, path: Sequence[str] | None, target: Any = None) -> ModuleSpec | None:
        shelves = [shelf for shelf in SHELVES if re.match(rf"{shelf.modules}\b", name)]
        others = (finder.find_spec(name, path) for finder in sys.meta_path if finder is not self)
        spec = next(filter(None, others), None) if shelves else None
        if spec and (loader := spec.loader):
            execute = loader.exec_module

            def exec_module(module: ModuleType) -> None:
                execute(module)
                _wrap_module(module, shelves, isinstance(loader, SourceFileLoader))

            vars(loader)["exec_module"] = exec_module
        return spec


def _wrap_module(module: ModuleType, shelves: list[Shelf], has_classes: bool) -> None:
    own = [value for value in vars(module).values() if inspect.isclass(value) and has_classes]
    estimators = [each for each in own if each.__module__ == module.__name__ and "fit" in vars(each)]
    public = ".".join(part for part in module.__name__.split(".") if part[0] != "_") or module.__name__
    for owner, prefix in ((module, public), *((each, f"{public}.{each.__name__}") for each in estimators)):
        for name, function in list(vars(owner).items()):
            if inspect.isroutine(function) and not hasattr(function, "is_watched"):
                for shelf in (shelf for shelf in shelves if re.fullmatch(shelf.functions, name)):
                    setattr(owner, name, _watched(shelf, f"{prefix}.{name}", function))


def _watched(shelf: Shelf, name: str, function: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(function)
    def watched(*args: Any, **kwargs: Any) -> Any:
        return WATCH.call(shelf, name, function, args, kwargs)

    vars(watched)["is_watched"] = True
    return watched
