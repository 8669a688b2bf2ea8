"""`clusterspec new`."""

from pathlib import Path

import click

from .outputs import OUTPUT, protect, require_new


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
    require_new(file)
    write_atomically(file, (files(str(__package__)) / "starter_engine.jinja").read_bytes())
    click.echo(f"Wrote {file}. Judge it with: clusterspec run {file}")


@new_command.command("assignment")
@click.argument("file", default="assignment.toml", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--language", "--lang", type=click.Choice(["en", "fr"]), default="en", help="Of the feedback.")
@click.option(
    "--from",
    "solution",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Your solution: a script or notebook, in Python or R. Its functions become the questions.",
)
@click.option(
    "--provided",
    multiple=True,
    type=click.Path(exists=True, path_type=Path),
    help="A file or folder that the solution needs, and that the students get too.",
)
def assignment(file: Path, language: str, solution: Path | None, provided: tuple[Path, ...]) -> None:
    """Write an assignment to edit (assignment.toml by default), and the students' starter file."""
    from ..grading.drafting.writing import write_from_solution
    from ..grading.handout import write_assignment, write_handout

    file = file if file.suffix == ".toml" else file.with_name(f"{file.name}.toml")
    folder = file.parent / "handout"
    require_new(file, folder)
    if solution:
        write_from_solution(file, solution, provided, language, click.echo)
    elif provided:
        raise click.UsageError("--provided goes with --from")
    else:
        write_assignment(file, language)
    click.echo(f"Wrote {file}, and for the students {' and '.join(map(str, write_handout(file, folder)))}.")
    click.echo(f"Once you have edited it, run: clusterspec new handout {file} --force")


@new_command.command("handout")
@click.argument("file", metavar="ASSIGNMENT", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option(
    "--out", type=click.Path(file_okay=False, path_type=Path), help="By default, handout/ beside it."
)
@click.option("--force", is_flag=True, help="Replace an earlier handout.")
def handout(file: Path, out: Path | None, force: bool) -> None:
    """Write the students' starter file, and their copy of an assignment, without its seed."""
    from ..grading.handout import write_handout

    folder = out or file.parent / "handout"
    if not force:
        require_new(folder, advice="give --force to write over its handout")
    click.echo(f"Wrote {' and '.join(map(str, write_handout(file, folder)))}.")


@new_command.command("autograder")
@click.argument("file", metavar="ASSIGNMENT", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--out", default="autograder.zip", show_default=True, type=OUTPUT, help="The zip to write.")
def autograder(file: Path, out: Path) -> None:
    """Write the Gradescope autograder of an assignment."""
    from ...reports.files import write_atomically
    from ..grading.platforms import gradescope

    protect([file], autograder=out)
    write_atomically(out, gradescope.autograder(file))
    click.echo(f"Wrote {out}. Upload it to Gradescope, under Configure Autograder.")
