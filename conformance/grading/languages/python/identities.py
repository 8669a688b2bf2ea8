"""A set of objects is ordered by their addresses, which change from run to run. Numbers stand in for them."""

import builtins
import itertools
import weakref
from abc import ABC
from collections.abc import Callable, Collection
from typing import Any

_NEXT = itertools.count(1)
_NUMBERS: dict[int, int] = {}  # by address
_KEPT: list[object] = []


def numbered_id(thing: object) -> int:
    """The student's `id`: objects are numbered in the order in which they are asked about."""
    address = id(thing)
    if address not in _NUMBERS:
        _NUMBERS[address] = next(_NEXT)
        try:
            weakref.finalize(thing, _NUMBERS.pop, address)
        except TypeError:  # its end cannot be seen, so its address must never serve again
            _KEPT.append(thing)
    return _NUMBERS[address]


class Numbered:
    __slots__ = ()

    def __hash__(self) -> int:
        inherited = super().__hash__()  # a subclass may also be a tuple
        return numbered_id(self) if inherited == object.__hash__(self) else inherited


def number_objects_of(labels: Collection[str]) -> None:
    """Make `Numbered` a base of the plain classes in the student's cells. They may still define a hash."""
    build = builtins.__build_class__

    def build_class(body: Callable[[], Any], name: str, *bases: Any, **keywords: Any) -> Any:
        if body.__code__.co_filename in labels and all(base in (object, ABC) for base in bases):
            bases = (Numbered, *bases)
        return build(body, name, *bases, **keywords)

    builtins.__build_class__ = build_class
