"""Sentences kept as a template and its facts, so that they can be translated and can name points."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np

LONGEST_LIST = 8  # of the points of a cluster, or of the coordinates of a vector
LONGEST_VECTOR = 4  # that is shown whole beside another

Translator = Callable[[str], str]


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

    def say(self, names: Sequence[str] | None = None, translate: Translator = str) -> str:
        """Fill the template, with enough digits that different numbers look different."""
        numbers = {float(x) for fact in self.facts.values() if _is_numeric(fact) for x in np.ravel(fact)}
        digits = next((d for d in range(6, 17) if len({f"{x:.{d}g}" for x in numbers}) == len(numbers)), 17)
        widest = _widest_gap(self.facts.get("got"), self.facts.get("required"))

        def show(fact: Any) -> str:
            match fact:
                case Sentence():
                    return fact.say(names, translate)
                case Point():
                    return str(int(fact) if names is None else names[fact])
                case Group():
                    return "{" + listed([show(Point(member)) for member in fact], translate) + "}"
                case np.ndarray() if widest is not None:
                    template = translate("{value} in coordinate {rank} of {count}")
                    return template.format(value=show(fact[widest]), rank=widest + 1, count=len(fact))
                case np.ndarray():
                    shown = listed([*map(show, fact)], translate)
                    return shown if len(fact) == 1 else f"({shown})"
                case float() | np.floating():
                    return numeral(f"{fact:.{digits}g}", translate)
            return str(fact)

        return translate(self.template).format(**{name: show(fact) for name, fact in self.facts.items()})

    def __str__(self) -> str:
        return self.say()

    def __repr__(self) -> str:
        return f"Sentence({self.say()!r})"


def numeral(digits: str, translate: Translator = str) -> str:
    """A number with the decimal mark of the language."""
    return digits.replace(".", translate("."))


def listed(words: Sequence[str], translate: Translator = str, most: int = LONGEST_LIST) -> str:
    """A language that has decimal commas separates with semicolons.

    >>> listed(["A", "B", "C", "D"], most=2)
    'A, B, … +2'
    """
    rest = [f"… +{len(words) - most}"] if len(words) > most else []
    return translate(", ").join([*words[:most], *rest])


def _widest_gap(got: Any, required: Any) -> int | None:
    """Nobody can compare two long vectors by eye, so only this coordinate is shown."""
    are_vectors = isinstance(got, np.ndarray) and isinstance(required, np.ndarray)
    if not are_vectors or got.shape != required.shape or len(got) <= LONGEST_VECTOR:
        return None
    return int(np.abs(got - required).argmax())


def _is_numeric(fact: Any) -> bool:
    return isinstance(fact, float | np.floating | np.ndarray)
