"""Finding whom, or what, a typed name means."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from typing import Generic, TypeVar

Named = TypeVar("Named")


def words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", text).casefold())


def plain(text: str) -> str:
    """Without case, accents or punctuation."""
    return " ".join(words(re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text))))


def column_of(header: list[str], *titles: str) -> int | None:
    return next((at for at, title in enumerate(header) if plain(title) in titles), None)


class Names(Generic[Named]):
    """A name may lose its case, its punctuation and its accents, and a person's may be turned round."""

    def __init__(self, named: Iterable[tuple[str, Named]]) -> None:
        self.alike: dict[str, list[tuple[str, Named]]] = defaultdict(list)
        for name, thing in named:
            self.alike[_key(name)].append((name, thing))

    def meant_by(self, typed: str) -> list[Named]:
        """Those of the closest spelling. René is never Renè, though Rene may be either."""
        alike = self.alike.get(_key(typed), [])
        closest = (
            [thing for name, thing in alike if name == unicodedata.normalize("NFC", typed)]
            or [thing for name, thing in alike if words(name) == words(typed)]
            or [thing for name, thing in alike if _accents_agree(name, typed)]
        )
        return list(dict.fromkeys(closest))


def _key(name: str) -> str:
    """Numbers keep their order, or group 1.2 would be group 2.1. A spreadsheet drops their first zeros."""
    parts = [part.lstrip("0") for part in plain(name).split()]
    is_numbered = any(letter.isdigit() for letter in name)
    return " ".join(parts if is_numbered else sorted(parts)) or name


def _accents_agree(one: str, other: str) -> bool:
    first, second = ({word for word in words(name) if not word.isascii()} for name in (one, other))
    return first <= second or second <= first
