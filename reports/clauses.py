"""The clauses in words: one for `explain`, and all of them as the reference page."""

import textwrap
from itertools import groupby

from ..spec import CLAUSES, Clause
from ..spec.core.verdict import AYCARD, INTERFACE, SUCHANEK
from .language import translator
from .markdown import table
from .summary import Table

SOURCES = {SUCHANEK: "S", AYCARD: "A", INTERFACE: "I"}


def explanation(clause: Clause) -> str:
    lines = {
        "requires": clause.statement,
        "French": f"{clause.french}. {translator('fr')(clause.statement)}",
        "source": clause.source,
    }
    if erratum := clause.erratum:
        lines["erratum"] = f"{erratum.id}. Printed: {erratum.printed}. Right: {erratum.right}."
    wrapped = (
        textwrap.fill(text, 100, initial_indent=f"  {label:<10}", subsequent_indent=" " * 12)
        for label, text in lines.items()
    )
    return "\n".join([clause.id, *wrapped])


def _short_source(clause: Clause) -> str:
    """The letter of the document, the heading or slide, and any erratum."""
    source = clause.source
    for title, letter in SOURCES.items():
        source = source.replace(title, letter)
    return f"{source}, {clause.erratum.id}" if clause.erratum else source


def reference() -> str:
    blocks = [
        "# Clauses",
        "Generated from `spec/` by `python -m tools.generate_docs`. `clusterspec explain CLAUSE` prints one.",
        "\n".join(f"- **{letter}**: {source}" for source, letter in SOURCES.items()),
    ]
    topics = list(dict.fromkeys(map(_topic, CLAUSES.values())))
    for topic, clauses in groupby(sorted(CLAUSES.values(), key=lambda c: topics.index(_topic(c))), _topic):
        rows = [[c.id, c.statement, c.french, _short_source(c)] for c in clauses]
        blocks.append(table(Table(topic, ["clause", "statement", "French term", "source"], rows)))
    errata = sorted({clause.erratum for clause in CLAUSES.values() if clause.erratum})
    blocks.append(table(Table("Errata", ["", "printed", "right"], [list(erratum) for erratum in errata])))
    return "\n\n".join(blocks) + "\n"


def _topic(clause: Clause) -> str:
    return clause.id.partition(".")[0]
