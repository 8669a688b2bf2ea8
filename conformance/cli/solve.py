"""`clusterspec solve`."""

from pathlib import Path
from typing import Any

import click

from .files import data_of, data_options, file_options, metric_option, publish
from .outputs import OUTPUT, protect


@click.command("solve")
@click.argument("data")
@click.option("--method", "-m", required=True, metavar="M", help="One of those above.")
@click.option(
    "-k", "--k", type=click.IntRange(1), metavar="K", help="The number of classes; for choose-k, the largest."
)
@metric_option
@click.option("--radius", type=float, help="Of a leader.")
@click.option(
    "--starts", multiple=True, metavar="CENTERS", help="Such as 3,14 or '1,2;5,0' or A,D. One for each run."
)
@click.option("--restarts", type=click.IntRange(1, 10_000), metavar="RUNS", help="From random starts.")
@click.option("--seed", type=click.IntRange(0), metavar="SEED", help="Of the random starts; 0 by default.")
@click.option("--steps/--no-steps", default=None, help="Show every table, or only the summary.")
@click.option("--decimals", type=click.IntRange(0, 17), metavar="N", help="Of the numbers shown.")
@data_options
@file_options
@click.option("--labels", type=OUTPUT, help="Write each object's class as CSV.")
@click.option("--merges", type=OUTPUT, help="Write SciPy's table of merges as CSV.")
def solve_command(data: str, method: str, labels: Path | None, merges: Path | None, **options: Any) -> None:
    """Work an exercise step by step, as the course does.

    DATA holds points or a table of dissimilarities, as CSV, TSV, a workbook or .npy.

    \b
    Linkages:          single, complete, average, ward, weighted, centroid, median
    Other hierarchies: mst, inertia, diameters, global-average
    Partitions:        leader, kmeans, strong-forms, choose-k
    """
    from ...reports.document import Document
    from ...reports.files import write_atomically
    from ..solve import Exercise, method_named, solve

    protect([data], html=options["html"], labels=labels, merges=merges)
    given = {
        name: options[name]
        for name in ("k", "radius", "starts", "restarts", "seed")
        if options[name] not in (None, ())
    }
    method = method_named(method, {*given, *(["merges"] if merges else [])})
    shown = {name: options[name] for name in ("metric", "steps", "decimals")}
    exercise = Exercise(data_of(data, options), method, Document(options["language"]), **given, **shown)
    solution = solve(exercise)
    if labels:
        write_atomically(labels, solution.labels_csv(exercise.names))
    if merges:
        write_atomically(merges, solution.merges_csv())
    publish(exercise.document, options["html"])
    click.get_current_context().exit(int(solution.verdict.failed))
