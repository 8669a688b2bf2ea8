"""`clusterspec verify`."""

from collections.abc import Callable
from pathlib import PurePath
from typing import Any

import click

from .files import data_of, data_options, file_options, format_of, metric_option, publish
from .outputs import protect

decimals_option = click.option(
    "--decimals", type=click.IntRange(0, 17), metavar="N", help="The answer is rounded to N decimals."
)
float32_option = click.option("--float32", is_flag=True, help="The program worked in single precision.")
zeros_option = click.option(
    "--allow-zeros", is_flag=True, help="Excuse a 0 between two objects, as when they are equal."
)


@click.group("verify")
def verify_command() -> None:
    """Judge a table, a tree or labels, from files alone."""


@verify_command.command()
@click.argument("table")
@zeros_option
@decimals_option
@file_options
def distance(table: str, **options: Any) -> None:
    """Is TABLE a distance? It may be square, triangular or condensed."""
    _verify_table(table, "distance", options)


@verify_command.command()
@click.argument("table")
@zeros_option
@file_options
def ultrametric(table: str, **options: Any) -> None:
    """Is TABLE an ultrametric? It may be square, triangular or condensed."""
    _verify_table(table, "ultrametric", options)


@verify_command.command()
@click.argument("data")
@click.argument("merges")
@click.option(
    "--method",
    "-m",
    metavar="M",
    help="single, complete, average, ward, weighted, centroid or median. Without it, all are tried.",
)
@click.option("--heights", metavar="FILE", help="The heights, if they were saved apart.")
@metric_option
@decimals_option
@float32_option
@data_options
@file_options
def linkage(data: str, merges: str, method: str | None, heights: str | None, **options: Any) -> None:
    """Is MERGES a valid linkage of DATA?

    MERGES is SciPy's table, R's merge with height, scikit-learn's children_ with distances_, or rows such
    as `A+B,C,2.5`.
    """
    from ...spec.methods import method_for
    from ..datafiles import read_merges
    from ..datafiles.words import method_meant
    from ..verify import Question, verify_linkage

    method = method and method_for(method_meant(method)).name
    objects = data_of(data, options)
    answer = read_merges(merges, objects, format_of(options), heights)
    question = Question(objects, answer, options["metric"], options["decimals"], options["float32"])
    _judge([merges, data, heights], options, verify_linkage, question, method)


@verify_command.command()
@click.argument("data")
@click.argument("labels")
@click.option("-k", "--k", type=click.IntRange(1), metavar="K", help="The number of classes required.")
@click.option("--label-column", metavar="COLUMN", help="The column of LABELS that holds them.")
@float32_option
@data_options
@file_options
def kmeans(data: str, labels: str, k: int | None, label_column: str | None, **options: Any) -> None:
    """Are LABELS a fixed point of k-means on DATA?"""
    from ..datafiles import read_labels
    from ..verify import verify_kmeans

    objects = data_of(data, options)
    answer = read_labels(labels, objects, format_of(options), label_column)
    _judge([labels, data], options, verify_kmeans, objects, answer, k, options["float32"])


def _verify_table(table: str, kind: str, options: dict[str, Any]) -> None:
    from ..datafiles import read_sheet, read_square
    from ..verify import verify_table

    square = read_square(read_sheet(table, format_of(options)))
    _judge([table], options, verify_table, square, kind, options["allow_zeros"], options.get("decimals"))


def _judge(
    inputs: list[str | None], options: dict[str, Any], verify: Callable[..., Any], *question: Any
) -> None:
    """The first of `inputs` is the file that is judged."""
    from ...reports.document import Document
    from ..datafiles.words import text_of

    protect(inputs, html=options["html"])
    document = Document(options["language"])
    document.title = document.words("Verdict on {source}", source=text_of(PurePath(inputs[0] or "").name))
    verdict = verify(document, *question)
    publish(document, options["html"])
    click.get_current_context().exit(0 if verdict else 1 if verdict.failed else 2)
