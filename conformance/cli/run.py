"""`clusterspec run`."""

import importlib
import signal
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from .options import engine_options, installed_engines
from .outputs import OUTPUT, protect

if TYPE_CHECKING:
    from ...reports.record import Record


@click.command("run")
@click.argument("engines", nargs=-1, metavar="[ENGINE]...")
@engine_options
@click.option(
    "--clause", "-k", "patterns", multiple=True, metavar="PATTERN", help="An operation, a clause or a glob."
)
@click.option("--thorough", is_flag=True, help="Run twelve times as many cases.")
@click.option("--large", is_flag=True, help="Also climb a ladder of sizes, and time each engine.")
@click.option(
    "--budget",
    type=click.FloatRange(0, 86400, min_open=True),
    default=30.0,
    show_default=True,
    metavar="SECONDS",
    help="For the ladders of one engine.",
)
@click.option(
    "--baseline",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Fail only on what is new or worse than in this JSON report.",
)
@click.option("--json", type=OUTPUT, help="Write the record.")
@click.option("--html", type=OUTPUT, help="Write a page.")
@click.option("--junit", type=OUTPUT, help="Write JUnit XML.")
@click.option("--markdown", type=OUTPUT, help="Write Markdown, for a CI summary.")
@click.option("--badge", type=OUTPUT, help="Write an SVG badge.")
def run_command(
    engines: tuple[str, ...],
    commands: tuple[str, ...],
    python: str | None,
    seed: int,
    time_limit: float,
    patterns: tuple[str, ...],
    thorough: bool,
    large: bool,
    budget: float,
    baseline: Path | None,
    **outputs: Path | None,
) -> None:
    """Judge engines against the definitions.

    An ENGINE is a registered name, a .py file or module:attribute. The default is the three built-in ones.
    """
    from ...reports.changes import changes, changes_as_text, has_regressions
    from ...reports.record import read_record
    from ...reports.terminal import terminal
    from ..run.runner import Plan, run
    from ..run.targets import resolve

    targets = resolve(engines, installed_engines(), commands, python)
    plan = Plan(seed, thorough, patterns, time_limit, budget if large else 0.0)
    old = read_record(baseline) if baseline else None
    paths = {format: path for format, path in outputs.items() if path}
    protect([baseline, *(word for target in targets for word in (target.source, *target.command))], **paths)
    # Leave by the usual way, which stops the engine and all that it started.
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
    record = run(targets, plan)
    try:
        click.echo(terminal(record), nl=False)
    finally:
        _write(record, paths)
    is_broken = bool(record.failures)
    if old:
        found = changes(old, record)
        click.echo(f"\nAgainst {baseline}\n\n{changes_as_text(found)}")
        is_broken = has_regressions(found)
    raise SystemExit(1 if is_broken else 2 if _is_unchecked(record, bool(patterns)) else 0)


def _is_unchecked(record: "Record", is_filtered: bool) -> bool:
    """Under a filter, it is enough that some engine has the clauses asked for."""
    checked = [
        any(result.cases for result in record.results if result.engine == name) for name in record.names
    ]
    return not (any(checked) if is_filtered else all(checked))


def _write(record: "Record", paths: dict[str, Path]) -> None:
    from ...reports.files import write_atomically

    for format, path in paths.items():
        if format == "json":
            write_atomically(path, record.to_json())
        else:  # each other format has a module and a function of its name
            module = importlib.import_module(f"...reports.{format}", __package__)
            write_atomically(path, getattr(module, format)(record))
