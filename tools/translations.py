"""Bring the French catalog in step with the source:  python -m tools.translations

Babel finds the messages. Those that it then lists still need their French.
"""

import contextlib
import io
from datetime import UTC, datetime
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from clusterspec.reports.files import write_atomically

ROOT = Path(__file__).parent.parent
CATALOG = ROOT / "reports" / "translations" / "fr.po"
FOLDERS = ("spec", "reports", "conformance")
EXTRACTORS = [("**.py", "python"), ("**.html", "jinja2.ext:babel_extract")]

# The calls that take a message, and its place among their arguments.
KEYWORDS = {
    **dict.fromkeys(("_", "translate", "Sentence", "Witness", "Malformed", "Unreadable"), (1,)),
    **dict.fromkeys(("ReadError", "Ambiguous"), (1,)),
    **dict.fromkeys(("fails", "is_undecided", "words", "heading", "paragraph"), (1,)),
    **dict.fromkeys(("Clause", "form_clause", "flag"), (2,)),
    "_none_of": (3,),
}


def messages(*folders: Path) -> set[str]:
    options = {"**.html": {"silent": "false"}}
    # Babel warns of any f-string beside a message. A test refuses those that stand in its place.
    with contextlib.redirect_stderr(io.StringIO()):
        return {
            message
            for folder in folders or (ROOT / name for name in FOLDERS)
            for _, _, message, _, _ in extract_from_dir(folder, EXTRACTORS, options, KEYWORDS)
        }


def translations() -> dict[str, str]:
    with CATALOG.open("rb") as file:
        return {message.id: message.string for message in read_po(file) if message.id and message.string}


def write(known: dict[str, str]) -> list[str]:
    """Write the catalog with the French that is known, and list the messages that lack it."""
    made = datetime(2027, 1, 2, tzinfo=UTC)  # a fixed date, so that the file changes only with its messages
    catalog = Catalog(
        "fr", header_comment="", project="clusterspec", creation_date=made, revision_date=made, fuzzy=False
    )
    for message in sorted(messages()):
        catalog.add(message, known.get(message, "")).flags.clear()
    text = io.BytesIO()
    write_po(text, catalog, width=None)
    write_atomically(CATALOG, text.getvalue())
    return [message.id for message in catalog if message.id and not message.string]


if __name__ == "__main__":
    for message in write(translations()):
        print(message)
