"""Why a clause fails: a sentence for people, and typed fields for programs."""

from typing import Any

import numpy as np

from .wording import Group, Object, Sentence

Pair = tuple[Group, Group]


class Witness(Sentence):
    @property
    def step(self) -> int | None:
        """The step at fault, counted from 1."""
        return self.facts.get("step")

    @property
    def got(self) -> Any:
        """The value that came back, if the fault is in a value."""
        return self.facts.get("got")

    @property
    def required(self) -> Any:
        """The value that was due."""
        return self.facts.get("required")

    @property
    def wrong(self) -> Pair | None:
        """The two clusters or points at fault."""
        return self._pair("a", "b") or self._pair("x", "y")

    @property
    def better(self) -> Pair | None:
        """The two that should have been chosen instead."""
        return self._pair("c", "d") or (self._pair("x", "y") if "shorter" in self.facts else None)

    def _pair(self, *names: str) -> Pair | None:
        a, b = (self.facts.get(name) for name in names)
        if isinstance(a, Group | Object) and isinstance(b, Group | Object):
            return Group(np.atleast_1d(a)), Group(np.atleast_1d(b))
        return None
