"""Sentences kept as a template and its facts, so that they can be translated and can name points."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np

LONGEST_GROUP = 8


class Point(int):
    """The index of a point, shown by its name when it has one."""


class Group(tuple[int, ...]):
    """A cluster of points, shown between braces."""

    def __new__(cls, members: Iterable[Any]) -> "Group":
        return super().__new__(cls, sorted(map(int, members)))


class Sentence:
    """A template such as "{x} is too far", with the facts that fill it."""

    def __init__(self, template: str, /, **facts: Any) -> None:
        self.template = template
        self.facts = facts

    def say(self, names: Sequence[str] | None = None, translate: Callable[[str], str] = str) -> str:
        """Fill the template, with enough digits that different numbers look different."""
        numbers = {float(x) for fact in self.facts.values() if _is_numeric(fact) for x in np.ravel(fact)}
        digits = next((d for d in range(6, 17) if len({f"{x:.{d}g}" for x in numbers}) == len(numbers)), 17)

        def show(fact: Any) -> str:
            match fact:
                case Sentence():
                    return fact.say(names, translate)
                case Point():
                    return str(int(fact) if names is None else names[fact])
                case Group():
                    shown = ", ".join(show(Point(member)) for member in fact[:LONGEST_GROUP])
                    hidden = len(fact) - LONGEST_GROUP
                    return f"{{{shown}, … +{hidden}}}" if hidden > 0 else f"{{{shown}}}"
                case np.ndarray():
                    shown = ", ".join(map(show, fact))
                    return shown if len(fact) == 1 else f"({shown})"
                case float():
                    return f"{fact:.{digits}g}"
            return str(fact)

        return translate(self.template).format(**{name: show(fact) for name, fact in self.facts.items()})

    def __str__(self) -> str:
        return self.say()

    def __repr__(self) -> str:
        return f"Sentence({self.say()!r})"


def _is_numeric(fact: Any) -> bool:
    return isinstance(fact, float | np.ndarray)
