"""`clusterspec diff`."""

from pathlib import Path

import click

REPORT = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command("diff")
@click.argument("old", type=REPORT)
@click.argument("new", type=REPORT)
def diff_command(old: Path, new: Path) -> None:
    """Compare two JSON reports. Exit with 1 if NEW has a failure that OLD has not."""
    from ...reports.changes import changes, changes_as_text, has_new_failures
    from ...reports.record import read_record

    before, after = read_record(old), read_record(new)
    if len(before.names) == len(after.names) == 1:  # two versions of one engine, whatever their files' names
        renamed = [result.model_copy(update={"engine": after.names[0]}) for result in before.results]
        before = before.model_copy(update={"results": renamed})
    if (before.seed, before.thorough) != (after.seed, after.thorough):
        click.echo("The two runs had different cases: their seeds or --thorough differ.\n")
    found = changes(before, after)
    click.echo(changes_as_text(found))
    raise SystemExit(int(has_new_failures(found)))
