"""`clusterspec diff`."""

from pathlib import Path

import click

REPORT = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command("diff")
@click.argument("old", type=REPORT)
@click.argument("new", type=REPORT)
def diff_command(old: Path, new: Path) -> None:
    """Compare two JSON reports.

    Exit with 1 if a failure is new or worse in NEW, or a clause is no longer checked.
    """
    from ...reports.changes import changes, changes_as_text, has_regressions
    from ...reports.record import read_record

    before, after = read_record(old), read_record(new)
    if len(before.names) == len(after.names) == 1:  # two versions of one engine, whatever their files' names
        before = before.renamed(after.names[0])
    if (before.seed, before.thorough) != (after.seed, after.thorough):
        click.echo("The two runs had different cases: their seeds or --thorough differ.\n")
    if not {*before.names} & {*after.names}:
        raise click.UsageError(f"{old} and {new} have no engine in common")
    found = changes(before, after)
    click.echo(changes_as_text(found))
    raise SystemExit(int(has_regressions(found)))
