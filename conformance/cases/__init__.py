"""The inputs on which engines are tried. A seed and an id always give the same one."""

from .case import Case, Tag
from .suite import Cases, suite

__all__ = ["Case", "Cases", "Tag", "suite"]
