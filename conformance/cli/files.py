"""What `solve` and `verify` share: the options that say how to read a file, and where the text goes."""

import contextlib
from collections.abc import Iterator
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

import click

from .options import together
from .outputs import OUTPUT

if TYPE_CHECKING:
    from ...reports.document import Document
    from ..datafiles import Data, Format, Labels


def _choice(*words: str) -> click.Choice:
    return click.Choice(words, case_sensitive=False)


def _metric_name(context: click.Context, _option: click.Parameter, word: str) -> str:
    from ...spec.core.metric import metric_named, metrics

    with refusals_in(context.params["language"]):
        return metric_named(word if word in metrics().by_name else word.lower()).name


metric_option = click.option(
    "--metric",
    metavar="NAME",
    default="euclidean",
    callback=_metric_name,
    help="Between points: euclidean, manhattan, cosine, or another that the docs list.",
)
data_options = together(
    click.option(
        "--columns", metavar="A,B,4-7", default="", help="The coordinates in DATA, by title or number."
    ),
    click.option("--names", metavar="COLUMN", help="The column that names the points."),
    click.option("--weights", metavar="COLUMN", help="The column of weights."),
    click.option(
        "--standardize",
        type=_choice("z-score", "z-score-sample", "min-max"),
        help="Scale the columns first. z-score divides by n; z-score-sample by n-1, as R does.",
    ),
    click.option(
        "--as",
        "kind",
        type=_choice("points", "table", "similarity"),
        help="What DATA holds, if its layout does not tell.",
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
    click.option(
        "--language", "--lang", type=_choice("en", "fr"), default="en", is_eager=True, help="Of the output."
    ),
    click.option("--html", type=OUTPUT, help="Also write one page, with figures."),
)


def format_of(options: dict[str, Any], header: int | None = None) -> "Format":
    from ..datafiles import Format

    return Format(options["separator"], options["decimal"], header)


def data_of(source: str, options: dict[str, Any]) -> "Data":
    with refusals_in(options["language"]):
        return unscaled_data_of(source, options).scaled(options["standardize"])


def unscaled_data_of(source: str, options: dict[str, Any], label_column: str | None = None) -> "Data":
    from ..datafiles import Roles, read_data

    coordinates = [column for column in options["columns"].split(",") if column.strip()]
    roles = Roles(coordinates, options["names"], options["weights"], label_column)
    return read_data(source, format_of(options, options["header"]), kind=options["kind"], roles=roles)


def data_and_labels(
    data: str, labels: str, options: dict[str, Any], has_noise: bool = False
) -> tuple["Data", "Labels"]:
    """If the labels turn out to be one of the data's columns, it is no coordinate."""
    from ..datafiles import read_labels

    objects, form = unscaled_data_of(data, options), format_of(options)
    answer = read_labels(
        labels,
        objects,
        form,
        column=options["label_column"],
        layout=options.get("layout"),
        has_noise=has_noise,
    )
    if answer.coordinate is not None:
        objects = unscaled_data_of(data, options, answer.coordinate)
    return objects.scaled(options["standardize"]), answer


class FileRefusal(click.ClickException):
    """A refusal whose whole text, with the word Error, is in the user's language."""

    exit_code = 2

    def show(self, file: IO[Any] | None = None) -> None:
        click.echo(self.message, file, err=True)


@contextlib.contextmanager
def refusals_in(language: str) -> Iterator[None]:
    from ...reports.language import translator
    from ...spec import InputError
    from ...spec.core.wording import Sentence
    from ..datafiles import ReadError

    translate = translator(language)
    try:
        yield
    except InputError as error:
        reason = error.say(translate) if isinstance(error, ReadError) else error.args[0]
        raise FileRefusal(Sentence("Error: {reason}", reason=reason).say(None, translate)) from error
    except MemoryError:
        raise FileRefusal(translate("Error: this data does not fit in memory")) from None


def publish(document: "Document", html: Path | None) -> None:
    from ...reports.files import write_atomically

    if html:
        write_atomically(html, document.as_html())
    click.echo(document.as_text())
