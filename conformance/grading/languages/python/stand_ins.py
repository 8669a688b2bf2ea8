"""A drawing or notebook package that the teacher's machine lacks is replaced by one that does nothing."""

import sys
from collections.abc import Iterator
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

FOR_SHOW = (
    "matplotlib",
    "mpl_toolkits",
    "pylab",
    "seaborn",
    "plotly",
    "IPython",
    "google",
)  # as in google.colab


class Hollow:
    def _itself(self, *args: Any, **kwargs: Any) -> "Hollow":
        return self

    def __getattr__(self, name: str) -> "Hollow":
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __iter__(self) -> Iterator["Hollow"]:
        return iter([self, self])  # a figure and its axes

    __call__ = __getitem__ = __setitem__ = _itself


class HollowModule(Hollow, ModuleType):
    # By these, the real matplotlib learns that it is in no notebook.
    version_info = (0, 0)
    get_ipython = staticmethod(lambda: None)


class StandIns:
    """The last finder to be asked."""

    def find_spec(self, name: str, path: Any, target: Any = None) -> ModuleSpec | None:
        package = name.partition(".")[0]
        if package in FOR_SHOW and (name == package or isinstance(sys.modules[package], Hollow)):
            return ModuleSpec(name, self, is_package=True)  # pyright: ignore[reportArgumentType]
        return None

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return HollowModule(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        return None
