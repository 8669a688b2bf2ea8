"""`clusterspec new`."""

from pathlib import Path

import click


@click.group("new")
def new_command() -> None:
    """Write a file to start from."""


@new_command.command("engine")
@click.argument("file", default="my_engine.py", type=click.Path(dir_okay=False, path_type=Path))
def engine(file: Path) -> None:
    """Write an engine to fill in (my_engine.py by default)."""
    from importlib.resources import files

    from ...reports.files import write_atomically

    file = file if file.suffix == ".py" else file.with_name(f"{file.name}.py")
    if file.exists():
        raise click.UsageError(f"{file} exists already: choose another name")
    write_atomically(file, (files("clusterspec.conformance") / "starter_engine.jinja").read_bytes())
    click.echo(f"Wrote {file}. Judge it with: clusterspec run {file}")
