"""`clusterspec replay`."""

import click

from .options import engine_options, installed_engines


@click.command("replay")
@click.argument("words", nargs=-1, required=True, metavar="[ENGINE] CASE")
@engine_options
def replay_command(
    words: tuple[str, ...], commands: tuple[str, ...], python: str | None, seed: int, time_limit: float
) -> None:
    """Run one case again, by the id that a report gives."""
    from ...reports.terminal import failures
    from ..run.replay import replay
    from ..run.runner import Plan
    from ..run.targets import resolve

    *engines, case = words
    if len(engines) + len(commands) != 1:
        raise click.UsageError("give one engine, then one case, as in: clusterspec replay mine.py cut/grid-3")
    [target] = resolve(engines, installed_engines(), commands, python)
    results = replay(target, case, Plan(seed, time_limit=time_limit))
    if broken := [result for result in results if result.is_broken]:
        click.echo("\n\n".join(failures(broken)))
        raise SystemExit(1)
    if not any(result.cases for result in results):
        click.echo(f"{case}: nothing was checked, as {target.name} does not take this case")
        raise SystemExit(2)
    click.echo(f"{case} holds: {', '.join(result.clause for result in results if result.cases)}")
