"""`clusterspec solve`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from .files import data_and_labels, data_of, data_options, file_options, metric_option, publish, refusals_in
from .outputs import OUTPUT, protect

if TYPE_CHECKING:
    from ..solve import Exercise

OF_SOME_METHODS = ("k", "radius", "min_points", "starts", "restarts", "seed", "partition", "label_column")


@click.command("solve")
@click.argument("data")
@click.option("--method", "-m", required=True, metavar="M", help="One of those above.")
@click.option(
    "-k",
    "--k",
    type=click.IntRange(1),
    metavar="K",
    help="The number of clusters; for choose-k, the largest.",
)
@metric_option
@click.option("--radius", "--eps", type=float, help="Of a leader, or of a neighborhood in dbscan.")
@click.option("--min-points", type=click.IntRange(1), metavar="N", help="Around a core point of dbscan.")
@click.option("--partition", metavar="FILE", help="The labels whose silhouette is wanted. It may be DATA.")
@click.option("--label-column", metavar="COLUMN", help="The column of that file which holds them.")
@click.option(
    "--starts", multiple=True, metavar="CENTERS", help="Such as 3,14 or '1,2;5,0' or A,D. One for each run."
)
@click.option("--restarts", type=click.IntRange(1, 10_000), metavar="RUNS", help="From random starts.")
@click.option("--seed", type=click.IntRange(0), metavar="SEED", help="Of the random starts; 0 by default.")
@click.option("--steps/--no-steps", default=None, help="Show every table, or only the summary.")
@click.option("--decimals", type=click.IntRange(0, 17), metavar="N", help="Of the numbers shown.")
@data_options
@file_options
@click.option("--labels", type=OUTPUT, help="Write each point's cluster as CSV.")
@click.option("--merges", type=OUTPUT, help="Write SciPy's table of merges as CSV.")
def solve_command(data: str, method: str, labels: Path | None, merges: Path | None, **options: Any) -> None:
    """Work an exercise step by step, as the course does.

    DATA holds points or a table of dissimilarities, as CSV, TSV, a workbook or .npy.

    \b
    Linkages:          single, complete, average, ward, weighted, centroid, median
    Other hierarchies: mst, inertia, diameters, global-average
    Partitions:        leader, kmeans, strong-forms, kmedoids, dbscan, em
    Their quality:     choose-k, silhouette
    """
    from ...reports.files import write_atomically
    from ..solve import solve

    protect([data, options["partition"]], html=options["html"], labels=labels, merges=merges)
    with refusals_in(options["language"]):
        exercise = _exercise(data, method, options, wants_merges=merges is not None)
        solution = solve(exercise)
        if labels:
            write_atomically(labels, solution.labels_csv(exercise.names))
    if merges:
        write_atomically(merges, solution.merges_csv())
    publish(exercise.document, options["html"])
    click.get_current_context().exit(int(solution.verdict.failed))


def _exercise(source: str, method: str, options: dict[str, Any], wants_merges: bool) -> "Exercise":
    from ...reports.document import Document
    from ...spec import InputError
    from ...spec.core.wording import Sentence
    from ..solve import Exercise, method_named

    given = {name: options[name] for name in OF_SOME_METHODS if options[name] not in (None, ())}
    method = method_named(method, {*given, "merges"} if wants_merges else {*given})
    if given.pop("label_column", None) or "partition" in given:
        if "k" in given:
            raise InputError(Sentence("give -k or a partition, not both"))
        data, answer = data_and_labels(source, options["partition"] or source, options)
        if answer.fault is not None:
            raise InputError(answer.fault)
        given["partition"] = answer.labels
    else:
        data = data_of(source, options)
    shown = {name: options[name] for name in ("metric", "steps", "decimals")}
    return Exercise(data, method, Document(options["language"]), **given, **shown)
