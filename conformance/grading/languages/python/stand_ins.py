"""A notebook's packages, and the drawing ones that are not installed, give way to ones that do nothing."""

import dis
import sys
from collections.abc import Collection, Iterator
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

import numpy as np

FOR_NOTEBOOKS = ("IPython", "ipywidgets")
# Each module, and the package to install for it. "google" is for google.colab.
FOR_DRAWING = {
    **dict.fromkeys(("matplotlib", "mpl_toolkits", "pylab"), "matplotlib"),
    **{name: name for name in ("seaborn", "plotly", "bokeh", "altair", "graphviz", "google")},
}
LENGTH = 10  # of anything hollow, as of a palette

GUESSES: list[str] = []  # the packages for which a length or a number was made up


class Hollow:
    """Takes any use, and gives itself back."""

    def __init__(self, package: str | None = None) -> None:
        self._package = package

    def __getattr__(self, name: str) -> "Hollow":
        if name.startswith("__"):
            raise AttributeError(name)
        return Hollow(self._package)

    def _absorb(self, *args: Any, **kwargs: Any) -> "Hollow":
        return Hollow(self._package)

    def _guess(self) -> int:
        if self._package:
            GUESSES.append(self._package)
        return LENGTH

    def __iter__(self) -> Iterator["Hollow"]:
        """In `figure, (left, middle, right) = subplots(1, 3)`, the caller's code says how many it wants."""
        caller = sys._getframe(1)
        operation, count = caller.f_code.co_code[caller.f_lasti : caller.f_lasti + 2]
        is_unpacked = dis.opname[operation] == "UNPACK_SEQUENCE"
        return iter([self._absorb()] * (count if is_unpacked else self._guess()))

    def __array__(self, *args: Any, **kwargs: Any) -> np.ndarray:
        return np.fromiter(self, dtype=object)

    def __bool__(self) -> bool:
        return True

    def __exit__(self, *exception: object) -> None:
        return None

    def __format__(self, specification: str) -> str:
        return ""

    def __mro_entries__(self, bases: Any) -> tuple[type, ...]:
        return (HollowBase,)

    __len__ = __index__ = _guess
    __call__ = __getitem__ = __setitem__ = __enter__ = __neg__ = _absorb
    __add__ = __sub__ = __mul__ = __truediv__ = __radd__ = __rsub__ = __rmul__ = __rtruediv__ = _absorb


class HollowBase(Hollow):
    """For a class that extends a hollow one."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__()


class HollowModule(Hollow, ModuleType):
    # By these, the real matplotlib learns that it is in no notebook.
    version_info = (0, 0)
    get_ipython = staticmethod(lambda: None)

    def __init__(self, name: str) -> None:
        ModuleType.__init__(self, name)
        super().__init__(FOR_DRAWING.get(name.partition(".")[0]))

    @property
    def __all__(self) -> list[str]:
        """Nothing can tell what `from pylab import *` would define."""
        if self._package:
            raise ModuleNotFoundError(f"No module named {self._package!r}", name=self._package)
        return ["display", "clear_output", "HTML", "Image", "Markdown", "Latex", "Math"]


class StandIns:
    def __init__(self, packages: Collection[str]) -> None:
        self.packages = packages

    def find_spec(self, name: str, path: Any, target: Any = None) -> ModuleSpec | None:
        package = name.partition(".")[0]
        if package in self.packages and (name == package or isinstance(sys.modules[package], Hollow)):
            return ModuleSpec(name, self, is_package=True)  # pyright: ignore[reportArgumentType]
        return None

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return HollowModule(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        return None


def offer_stand_ins() -> None:
    sys.meta_path[:] = [StandIns(FOR_NOTEBOOKS), *sys.meta_path, StandIns(FOR_DRAWING)]
