"""`clusterspec verify`."""

import contextlib
from collections.abc import Iterator
from pathlib import PurePath
from typing import TYPE_CHECKING, Any

import click

from .files import (
    data_and_labels,
    data_of,
    data_options,
    file_options,
    format_of,
    metric_option,
    publish,
    refusals_in,
)
from .options import together
from .outputs import protect

if TYPE_CHECKING:
    from ...reports.document import Document
    from ...spec import Verdict

MERGE_LAYOUTS = ("scipy", "matlab", "r", "spss", "names", "newick")

decimals_option = click.option(
    "--decimals", type=click.IntRange(0, 17), metavar="N", help="The answer is rounded to N decimals."
)
float32_option = click.option("--float32", is_flag=True, help="The program worked in single precision.")
k_option = click.option(
    "-k", "--k", type=click.IntRange(1), metavar="K", help="The number of clusters required."
)
table_options = together(
    click.argument("table"),
    click.option(
        "--allow-zeros", is_flag=True, help="Excuse a 0 between two points, as when they are equal."
    ),
    click.option("--header", metavar="ROW", type=click.IntRange(0), help="The row of the names; 0 for none."),
    file_options,
)
labels_options = together(
    click.argument("data"),
    click.argument("labels"),
    click.option("--label-column", metavar="COLUMN", help="The column of LABELS that holds them."),
    click.option(
        "--layout",
        type=click.Choice(("labels", "sets"), case_sensitive=False),
        help="Of LABELS, if it could be either.",
    ),
    float32_option,
    data_options,
    file_options,
)


@click.group("verify")
def verify_command() -> None:
    """Judge a table, a dendrogram or labels, from files alone."""


@verify_command.command()
@decimals_option
@table_options
def distance(table: str, **options: Any) -> None:
    """Is TABLE a distance? It may be square, triangular or a list of pairs."""
    _verify_table(table, "distance", options)


@verify_command.command()
@table_options
def ultrametric(table: str, **options: Any) -> None:
    """Is TABLE an ultrametric? It may be square, triangular or a list of pairs."""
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
@click.option(
    "--layout",
    type=click.Choice(MERGE_LAYOUTS, case_sensitive=False),
    help="Of MERGES, if it is not recognized.",
)
@metric_option
@decimals_option
@float32_option
@data_options
@file_options
def linkage(data: str, merges: str, method: str | None, heights: str | None, **options: Any) -> None:
    """Is MERGES a valid linkage of DATA?

    MERGES is the table of SciPy, scikit-learn, R, MATLAB or SPSS, a Newick tree, or rows such as `A+B,C,2.5`.
    """
    from ...spec.methods import method_for
    from ..datafiles import MergesReader
    from ..solve.synonyms import method_meant
    from ..verify import LinkageClaim, verify_linkage

    method = method and method_for(method_meant(method)).name
    with _document(options, merges, data, heights) as document:
        objects, metric = data_of(data, options), options["metric"]
        reader = MergesReader(objects, format_of(options), metric, options["decimals"], options["layout"])
        claim = LinkageClaim(objects, reader.read(merges, heights), metric, options["float32"])
        _conclude(document, verify_linkage(document, claim, method), options)


@verify_command.command()
@k_option
@labels_options
def kmeans(data: str, labels: str, k: int | None, **options: Any) -> None:
    """Are LABELS a fixed point of k-means on DATA?"""
    from ..verify import PartitionClaim, verify_kmeans

    with _document(options, labels, data) as document:
        claim = PartitionClaim(*data_and_labels(data, labels, options), options["float32"])
        _conclude(document, verify_kmeans(document, claim, k), options)


@verify_command.command()
@click.option("--radius", "--eps", type=click.FloatRange(0), required=True, help="Of a neighborhood.")
@click.option("--min-points", type=click.IntRange(1), required=True, metavar="N", help="Around a core point.")
@click.option("--noise", metavar="LABEL", help="The label of noise. By default -1, or 0 as in R.")
@metric_option
@labels_options
def dbscan(data: str, labels: str, radius: float, min_points: int, noise: str | None, **options: Any) -> None:
    """Could DBSCAN give these LABELS on DATA?"""
    from ..verify import PartitionClaim, verify_dbscan

    with _document(options, labels, data) as document:
        objects, answer = data_and_labels(data, labels, options, has_noise=True)
        claim = PartitionClaim(objects, answer, options["float32"], options["metric"])
        _conclude(document, verify_dbscan(document, claim, radius, min_points, noise), options)


@verify_command.command()
@k_option
@click.option("--medoids", metavar="A,D", help="By default, the best point of each cluster.")
@click.option("--pam", is_flag=True, help="Also require that no swap of a medoid lowers the cost.")
@metric_option
@labels_options
def kmedoids(data: str, labels: str, k: int | None, medoids: str | None, pam: bool, **options: Any) -> None:
    """Could k-medoids stop at these LABELS on DATA?"""
    from ..verify import PartitionClaim, verify_kmedoids

    with _document(options, labels, data) as document:
        claim = PartitionClaim(*data_and_labels(data, labels, options), options["float32"], options["metric"])
        _conclude(document, verify_kmedoids(document, claim, k, medoids, pam), options)


def _verify_table(table: str, kind: str, options: dict[str, Any]) -> None:
    from ..datafiles import read_sheet, read_square
    from ..verify import verify_table

    with _document(options, table) as document:
        square = read_square(read_sheet(table, format_of(options)), options["header"])
        verdict = verify_table(document, square, kind, options["allow_zeros"], options.get("decimals"))
        _conclude(document, verdict, options)


@contextlib.contextmanager
def _document(options: dict[str, Any], judged: str, *others: str | None) -> Iterator["Document"]:
    from ...reports.document import Document
    from ..datafiles import text_of

    protect([judged, *others], html=options["html"])
    document = Document(options["language"])
    document.title = document.words("Verdict on {source}", source=text_of(PurePath(judged).name))
    with refusals_in(options["language"]):
        yield document


def _conclude(document: "Document", verdict: "Verdict", options: dict[str, Any]) -> None:
    publish(document, options["html"])
    click.get_current_context().exit(0 if verdict else 1 if verdict.failed else 2)
