"""A worked text, such as a solution, written once and shown in the terminal or as a page."""

import textwrap
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from ..spec.core.verdict import Verdict
from ..spec.core.wording import Sentence, listed, numeral
from .language import translator

LINE = 100


class Marked(str):
    """A cell that stands out."""


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Paragraph:
    text: str
    tone: str = ""  # pass, fail, warn or muted


@dataclass(frozen=True)
class Grid:
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    worded: Sequence[int]  # the columns that are not numbers

    @property
    def least_width(self) -> int:
        """In letters, once each cell is broken at its spaces. A printed page shrinks the grid to fit."""
        columns = zip(self.header, *self.rows, strict=True)
        return sum(2 + max(map(len, " ".join(column).split()), default=0) for column in columns)


@dataclass(frozen=True)
class Figure:
    draw: Callable[..., Any]  # called for a page only, with `language=`
    sketch: str  # what the terminal shows instead


@dataclass
class Document:
    language: str = "en"
    names: Sequence[str] | None = None
    title: str = ""
    blocks: list[Heading | Paragraph | Grid | Figure] = field(default_factory=list)

    def words(self, template: str, /, **facts: Any) -> str:
        return self.said(Sentence(template, **facts))

    def said(self, sentence: Sentence) -> str:
        return sentence.say(self.names, translator(self.language))

    def numeral(self, digits: str) -> str:
        return numeral(digits, translator(self.language))

    def listed(self, words: Iterable[str], most: int | None = None) -> str:
        words = list(words)
        return listed(words, translator(self.language), len(words) if most is None else most)

    def heading(self, template: str, /, **facts: Any) -> None:
        self.blocks.append(Heading(self.words(template, **facts)))

    def paragraph(self, template: str, /, tone: str = "", **facts: Any) -> None:
        self.blocks.append(Paragraph(self.words(template, **facts), tone))

    def grid(
        self, header: Sequence[str], rows: Iterable[Sequence[str]], worded: Sequence[int] = (0,)
    ) -> None:
        """A column with nothing in it is left out."""
        rows = list(rows)
        kept = [c for c in range(len(header)) if not rows or any(row[c] for row in rows)]
        titles, *cells = ([row[c] for c in kept] for row in (header, *rows))
        self.blocks.append(Grid(titles, cells, [place for place, c in enumerate(kept) if c in worded]))

    def figure(self, draw: Callable[..., Any], sketch: str = "") -> None:
        self.blocks.append(Figure(draw, sketch))

    def reading(self, source: str, notes: Iterable[Sentence], warnings: Iterable[Sentence] = ()) -> None:
        self.paragraph(
            "Read {source}: {notes}.",
            "muted",
            source=source,
            notes=self.words("; ").join(map(self.said, notes)),
        )
        self.blocks += [Paragraph(self.said(warning), "warn") for warning in warnings]

    def refutation(self, verdict: Verdict) -> None:
        """The clause that a verdict rests on, and its witness."""
        if verdict.clause is not None:
            clause = Sentence(verdict.clause.id)
            self.paragraph("{clause}: {witness}.", "fail", clause=clause, witness=verdict.witness)
            self.paragraph(
                "The rule: {rule}", "muted", rule=translator(self.language)(verdict.clause.statement)
            )

    def as_text(self) -> str:
        parts = [f"{self.title}\n{'=' * len(self.title)}"] if self.title else []
        return "\n\n".join([*parts, *filter(None, map(_as_text, self.blocks))])

    def as_html(self) -> str:
        from .pages import render

        return render("document.html", self.language, document=self)


def _as_text(block: Heading | Paragraph | Grid | Figure) -> str:
    match block:
        case Heading(text):
            return f"{text}\n{'-' * len(text)}"
        case Paragraph(text, tone):
            # A verdict or a witness stays on one line, for whoever searches the output.
            return text if tone else textwrap.fill(text, LINE, break_long_words=False, break_on_hyphens=False)
        case Figure(sketch=sketch):
            return sketch
        case Grid(header, rows, worded):
            from tabulate import tabulate

            cells = [[f"[{cell}]" if isinstance(cell, Marked) else cell for cell in row] for row in rows]
            sides = ["left" if column in worded else "right" for column in range(len(header))]
            return tabulate(cells, header, disable_numparse=True, colalign=sides if cells else None)
