"""Watching calls to ready-made clustering, and misleading them to see whether an answer depends on them."""

import builtins
import copy
import functools
import inspect
import random
import re
import sys
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from importlib.machinery import ModuleSpec, SourceFileLoader
from types import ModuleType
from typing import Any

import numpy as np

from .comparisons import COMPARED

NUDGE = 2.0**-36  # far above rounding, and far below any tolerance


# A shelf is a package, and a regular expression for names of functions in it.
Shelf = tuple[str, str]

EVERY_JOB: list[Shelf] = [  # each operation adds those that do its own
    (
        "scipy.cluster",
        "linkage|single|complete|average|weighted|centroid|median|ward|fclusterdata|kmeans2?|_kmeans"
        "|nn_chain|mst_single_linkage|fast_linkage",
    ),
    ("sklearn.cluster", r"fit|fit_predict|fit_transform|k_means|\w+_tree|_\w+_linkage|_kmeans_single_\w+"),
    ("fastcluster", r"linkage\w*|single|complete|average|weighted|centroid|median|ward"),
    ("_fastcluster", r"linkage\w*"),
    ("clusterspec.engines", r"[a-z]\w*"),
    ("clusterspec.spec", r"[a-z]\w*"),
]


class Watch:
    """What happens during one call of a graded function."""

    def __init__(self) -> None:
        self.shelves = list(EVERY_JOB)  # of all the questions so far
        self.forbidden: list[Shelf] = []  # in the question at hand
        self.allowed, self.probe = (), None
        self.used: set[str] = set()
        self.recorded: dict[str, list[Any]] = defaultdict(list)
        self.is_inside = False

    def learn(self, questions: Iterable[dict[str, Any]]) -> None:
        """Before the student's file is loaded. Some libraries are there already."""
        shelves = [shelf for question in questions for shelf in _shelves_of(question)]
        self.shelves += shelves
        for name, module in list(sys.modules.items()):
            _wrap_module(module, _concerning(name, shelves))

    def begin(self, question: dict[str, Any], probe: str | None) -> None:
        """A probe may `record` the arguments of ready-made functions, `replay` those, or `nudge` them."""
        self.forbidden, self.allowed = EVERY_JOB + _shelves_of(question), question["allow"]
        self.probe, self.used = probe, set()
        if probe != "replay":
            self.recorded.clear()

    def call(self, module: str, name: str, function: Callable[..., Any], args: Any, kwargs: Any) -> Any:
        if self.is_inside or not _is_shelved(name.rpartition(".")[2], _concerning(module, self.forbidden)):
            return function(*args, **kwargs)
        self.is_inside, states = True, (random.getstate(), np.random.get_state())
        try:
            if ".check_" in name or any(name.startswith(x) or name.endswith(f".{x}") for x in self.allowed):
                return function(*args, **kwargs)
            self.used.add(name)
            return self._probed(name, function, args, kwargs)
        finally:
            self.is_inside = False
            random.setstate(states[0])  # the student's own draws must not depend on the probe
            np.random.set_state(states[1])

    def _probed(self, name: str, function: Callable[..., Any], args: Any, kwargs: Any) -> Any:
        own = int(name.rpartition(".")[2].startswith("fit"))  # an estimator must stay the caller's
        if self.probe == "record":
            self.recorded[name].append(copy.deepcopy((args[own:], kwargs)))
        elif self.probe == "replay" and self.recorded[name]:
            function(*args, **kwargs)  # so that a generator that it is handed moves on as usual
            others, kwargs = self.recorded[name].pop(0)
            args = (*args[:own], *others)
        elif self.probe == "nudge":
            args, kwargs = [*map(_nudged, args)], {key: _nudged(each) for key, each in kwargs.items()}
        return function(*args, **kwargs)


WATCH = Watch()


def _nudged(value: Any) -> Any:
    return value * (1 + NUDGE) if isinstance(value, np.ndarray) and value.dtype == float else value


def _shelves_of(question: dict[str, Any]) -> list[Shelf]:
    return [(package, names) for package, names, language in question["ready_made"] if language == "python"]


def _concerning(module: str, shelves: list[Shelf]) -> list[Shelf]:
    return [shelf for shelf in shelves if f"{module}.".startswith(f"{shelf[0]}.")]


def _is_shelved(function: str, shelves: list[Shelf]) -> bool:
    return any(re.fullmatch(names, function) for _, names in shelves)


def watch_imports() -> None:
    sys.meta_path.insert(0, _Finder())
    setattr(builtins, COMPARED, lambda: bool(WATCH.used))


class _Finder:
    """Wraps the functions of a module as soon as it has run, before any other takes them from it."""

    def find_spec(self, name: str, path: Sequence[str] | None, target: Any = None) -> ModuleSpec | None:
        shelves = _concerning(name, WATCH.shelves)
        others = (finder.find_spec(name, path) for finder in sys.meta_path if finder is not self)
        spec = next(filter(None, others), None) if shelves else None
        if spec and (loader := spec.loader):
            execute = loader.exec_module

            def exec_module(module: ModuleType) -> None:
                execute(module)
                _wrap_module(module, shelves)

            vars(loader)["exec_module"] = exec_module
        return spec


def _wrap_module(module: ModuleType, shelves: list[Shelf]) -> None:
    if not shelves:
        return
    public = ".".join(part for part in module.__name__.split(".") if part[0] != "_") or module.__name__
    estimators = [(each, f"{public}.{each.__name__}") for each in _estimators_of(module)]
    for owner, prefix in [(module, public), *estimators]:
        for name, function in list(vars(owner).items()):
            if (
                _is_shelved(name, shelves)
                and inspect.isroutine(function)
                and not hasattr(function, "is_watched")
            ):
                setattr(owner, name, _watched(module.__name__, f"{prefix}.{name}", function))


def _estimators_of(module: ModuleType) -> list[type]:
    if not isinstance(module.__loader__, SourceFileLoader):  # compiled classes cannot be changed
        return []
    classes = [value for value in vars(module).values() if inspect.isclass(value)]
    return [each for each in classes if each.__module__ == module.__name__ and "fit" in vars(each)]


def _watched(module: str, name: str, function: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(function)
    def watched(*args: Any, **kwargs: Any) -> Any:
        return WATCH.call(module, name, function, args, kwargs)

    vars(watched)["is_watched"] = True
    return watched
