"""`clusterspec list` and `clusterspec explain`."""

import difflib

import click

from .options import installed_engines


@click.command("list")
@click.argument("topic", required=False, type=click.Choice(["engines", "operations", "metrics", "clauses"]))
def list_command(topic: str | None) -> None:
    """List the engines, the operations, the metrics and the clauses."""
    from tabulate import tabulate

    from ...spec.core.metric import metrics
    from ..operations.core.registry import all_clauses, operations

    engines = installed_engines()
    tables = {
        "engines": (["engine", "from"], engines.by_name.items()),
        "operations": (
            ["operation", "may name"],
            [(each.name, each.usage) for each in operations().values()],
        ),
        "metrics": (
            ["metric", "other names"],
            [(each.name, ", ".join(each.other_names)) for each in metrics().by_name.values()],
        ),
        "clauses": (["clause", "French term"], [(each.id, each.french) for each in all_clauses().values()]),
    }
    shown = [tabulate(rows, headers) for name, (headers, rows) in tables.items() if topic in (None, name)]
    click.echo("\n\n".join(shown))


@click.command("explain")
@click.argument("clause")
def explain_command(clause: str) -> None:
    """State a clause, or all those of an operation, with source and erratum."""
    from ...reports.clauses import explanation
    from ...spec import InputError
    from ..operations.core.registry import all_clauses

    found = [each for id, each in all_clauses().items() if clause.lower() in (id, *id.split("."))]
    if not found:
        close = difflib.get_close_matches(clause.lower(), all_clauses(), 1, 0.5)
        hint = f"did you mean {close[0]!r}?" if close else "`clusterspec list clauses` names them"
        raise InputError(f"there is no clause {clause!r}: {hint}")
    click.echo("\n\n".join(map(explanation, found)))
