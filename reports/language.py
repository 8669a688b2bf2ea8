"""Translation, in the manner of gettext: the English text is the key of its French."""

import tomllib
from collections.abc import Callable
from functools import cache
from importlib.resources import files

from ..spec.space import InputError

LANGUAGES = ("en", "fr")

Translator = Callable[[str], str]


def translator(language: str) -> Translator:
    """A function from an English text, or template, to this language. An unknown text stays English."""
    if language not in LANGUAGES:
        raise InputError(f"unknown language {language!r}: choose {' or '.join(LANGUAGES)}")
    catalog = french() if language == "fr" else {}
    return lambda english: catalog.get(english, english)


@cache
def french() -> dict[str, str]:
    """The catalogs of all the areas, merged."""
    catalogs = sorted((files(str(__package__)) / "french").iterdir(), key=lambda catalog: catalog.name)
    return {
        english: translation
        for catalog in catalogs
        if catalog.name.endswith(".toml")
        for english, translation in tomllib.loads(catalog.read_text(encoding="utf-8")).items()
    }
