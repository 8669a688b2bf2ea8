"""Translation, by gettext. `python -m tools.translations` keeps the catalog in step with the source."""

import gettext
import io
from functools import cache
from importlib.resources import files

from ..spec import CLAUSES, InputError
from ..spec.core.wording import Translator

LANGUAGES = ("en", "fr")
FRENCH_LINKAGES = {
    "single": "lien simple",
    "complete": "lien complet",
    "average": "lien moyen",
    "ward": "Ward",
    "weighted": "WPGMA",
    "centroid": "lien du centroïde",
    "median": "lien médian",
}


@cache
def translator(language: str) -> Translator:
    """A function from an English text, or template, to this language. An unknown text stays English.

    The id of a clause and the name of a linkage become the course's terms.
    """
    if language not in LANGUAGES:
        raise InputError(f"unknown language {language!r}: choose {' or '.join(LANGUAGES)}")
    if language == "en":
        return str
    catalog = gettext.GNUTranslations(_compiled(language))
    terms = FRENCH_LINKAGES | {clause.id: clause.french for clause in CLAUSES.values() if clause.french}
    # To gettext, the empty text stands for the catalog's header.
    return lambda english: terms.get(english) or (english and catalog.gettext(english))


def _compiled(language: str) -> io.BytesIO:
    """Compiled as it is needed, so that no binary file is kept beside its source."""
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    compiled = io.BytesIO()
    with (files(str(__package__)) / "translations" / f"{language}.po").open("rb") as source:
        write_mo(compiled, read_po(source))
    compiled.seek(0)
    return compiled
