"""The one error that a check raises."""

import difflib
from collections.abc import Iterable
from typing import Any


class InputError(ValueError):
    """The question itself is wrong, so no answer to it can be judged."""


def suggestion(word: Any, known: Iterable[Any]) -> str:
    """Name the known word that was probably meant, or else list them all."""
    words = [str(each) for each in known]
    close = difflib.get_close_matches(str(word).lower(), words, n=1)
    return f"did you mean {close[0]!r}?" if close else f"choose among {', '.join(words)}"
