"""The one error that a check raises."""

import difflib
import numbers
from collections.abc import Iterable
from typing import Any

from .wording import Sentence


class InputError(ValueError):
    """The question itself is wrong, so no answer to it can be judged. The reason is a text or a Sentence."""


def suggestion(word: Any, known: Iterable[Any]) -> Sentence:
    """Name the known word that was probably meant, or else list them all."""
    words = [str(each) for each in known]
    close = difflib.get_close_matches(str(word).lower(), words, n=1)
    if close:
        return Sentence("did you mean {word}?", word=repr(close[0]))
    return Sentence("choose among {words}", words=", ".join(words))


def check_k(k: int, n: int) -> None:
    if not isinstance(k, numbers.Integral) or not 1 <= k <= n:
        raise InputError(Sentence("k must be a whole number from 1 to {n}, not {k}", n=n, k=repr(k)))
