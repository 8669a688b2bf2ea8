"""Choosing among the layouts that a file may have.

A layout is a small parser. It gives a reading that accounts for every cell, or None if the file is not of
its kind. If the file is of its kind but has a bad cell, it raises `ReadError`.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, TypeVar

from ...spec.core.witness import Witness
from ...spec.core.wording import Sentence
from .errors import Ambiguous, ReadError


@dataclass(frozen=True, kw_only=True)
class Reading:
    source: str
    layout: Sentence  # what the file was taken for
    option: str  # which asks for this reading
    notes: tuple[Sentence, ...] = ()
    fault: Witness | None = None  # the answer is understood, and cannot be right

    def agrees_with(self, other: Any) -> bool:
        """Does another reading of the same file come to the same thing?"""
        raise NotImplementedError


R = TypeVar("R", bound=Reading)


def one_reading(layouts: Iterable[Callable[[], R | None]]) -> R | None:
    """The only sound reading. If there is none, the first layout that knew the file says what is wrong."""
    sound: list[R] = []
    unsound: list[R | ReadError] = []
    for layout in layouts:
        try:
            reading = layout()
        except ReadError as error:
            unsound.append(error)
            continue
        if reading is not None and reading.fault is not None:
            unsound.append(reading)
        elif reading is not None and not any(map(reading.agrees_with, sound)):
            sound.append(reading)
    if len(sound) > 1:
        raise ambiguity(sound[0].source, {reading.option: reading.layout for reading in sound})
    best = [*sound, *unsound, None][0]
    if isinstance(best, ReadError):
        raise best
    return best


def ambiguity(source: str, readings: dict[str, Sentence]) -> Ambiguous:
    """`readings` gives, for each option, what the file would then be."""
    listed, *others = (
        Sentence("{layout} ({option})", layout=layout, option=option) for option, layout in readings.items()
    )
    for other in others:
        listed = Sentence("{first}, or {second}", first=listed, second=other)
    return Ambiguous(
        "{source} can be read in several ways: {readings}. Give the option that you mean",
        source=source,
        readings=listed,
    )
