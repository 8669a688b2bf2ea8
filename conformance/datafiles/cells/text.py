"""A cell as text: safe to print, and fit to name a point."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

ESCAPES = re.compile(r"\x1b\[[0-9;]*m|[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufeff]")


def text_of(cell: Any) -> str:
    """A cell as one line that is safe to print."""
    text = str(cell) if isinstance(cell, str) else f"{cell:.15g}"
    if not (text.isascii() and text.isprintable()):
        text = unicodedata.normalize("NFC", ESCAPES.sub(" ", text))
    return " ".join(text.split())


def key_of(name: str) -> str:
    """What two spellings of a name share. One that looks like a formula is saved behind an apostrophe."""
    return name.removeprefix("'").casefold()


def listed(words: Sequence[str], most: int = 12) -> str:
    hidden = len(words) - most
    return ", ".join(words[:most]) + (f", … +{hidden}" if hidden > 0 else "")


def distinct_names(cells: Iterable[Any]) -> list[str]:
    """A name that is missing or shared is completed with the point's rank."""
    names = [text_of(cell) for cell in cells]
    counts = Counter(names)
    return [
        name if name and counts[name] == 1 else f"{name}#{rank}" for rank, name in enumerate(names, start=1)
    ]
