"""What `solve` and `verify` share: the options that say how to read a file, and where the text goes."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from .options import together
from .outputs import OUTPUT

if TYPE_CHECKING:
    from ...reports.document import Document
    from ..datafiles import Data, Format


def _choice(*words: str) -> click.Choice:
    return click.Choice(words, case_sensitive=False)


metric_option = click.option(
    "--metric", type=_choice("euclidean", "manhattan"), default="euclidean", help="Between points."
)
data_options = together(
    click.option("--columns", metavar="A,B", default="", help="The coordinates in DATA, by title or number."),
    click.option("--names", metavar="COLUMN", help="The column that names the objects."),
    click.option("--weights", metavar="COLUMN", help="The column of weights."),
    click.option(
        "--as", "kind", type=_choice("points", "table"), help="What DATA holds, if it could be either."
    ),
    click.option(
        "--header", metavar="ROW", type=click.IntRange(0), help="The row of DATA's header; 0 for none."
    ),
)
file_options = together(
    click.option(
        "--separator", type=_choice("comma", "semicolon", "tab", "bar", "space"), help="Between cells."
    ),
    click.option("--decimal", type=_choice("point", "comma"), help="The mark, where 1,234 could be either."),
    click.option("--language", "--lang", type=_choice("en", "fr"), default="en", help="Of the output."),
    click.option("--html", type=OUTPUT, help="Also write one page, with figures."),
)


def format_of(options: dict[str, Any], header: int | None = None) -> "Format":
    from ..datafiles import Format

    return Format(options["separator"], options["decimal"], header)


def data_of(source: str, options: dict[str, Any]) -> "Data":
    from ..datafiles import read_data

    return read_data(
        source,
        format_of(options, options["header"]),
        kind=options["kind"],
        columns=[column for column in options["columns"].split(",") if column.strip()],
        names=options["names"],
        weights=options["weights"],
    )


def publish(document: "Document", html: Path | None) -> None:
    from ...reports.files import write_atomically

    if html:
        write_atomically(html, document.as_html())
    click.echo(document.as_text())
