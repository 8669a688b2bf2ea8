"""The inputs on which engines are tried. A seed and an id always give the same one."""

from .case import Case
from .suite import suite

__all__ = ["Case", "suite"]
