"""Translation, by gettext. `python -m tools.translations` keeps the catalog in step with the source."""

import gettext
import io
from collections.abc import Callable
from functools import cache
from importlib.resources import files

from ..spec import InputError

LANGUAGES = ("en", "fr")
Translator = Callable[[str], str]


@cache
def translator(language: str) -> Translator:
    """A function from an English text, or template, to this language. An unknown text stays English."""
    if language not in LANGUAGES:
        raise InputError(f"unknown language {language!r}: choose {' or '.join(LANGUAGES)}")
    if language == "en":
        return str
    catalog = gettext.GNUTranslations(_compiled(language))
    return lambda english: english and catalog.gettext(english)  # the empty text stands for the header


def _compiled(language: str) -> io.BytesIO:
    """Compiled as it is needed, so that no binary file is kept beside its source."""
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    compiled = io.BytesIO()
    with (files(str(__package__)) / "translations" / f"{language}.po").open("rb") as source:
        write_mo(compiled, read_po(source))
    compiled.seek(0)
    return compiled
