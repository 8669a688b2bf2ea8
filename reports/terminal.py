"""The report as plain text."""

import textwrap

from tabulate import tabulate

from . import summary
from .record import Record, Result

WIDTH = 100


def terminal(record: Record) -> str:
    """The matrix first, and the verdicts last, where the eye stops."""
    *details, verdicts = [_table(table) for table in summary.other_tables(record)] or [""]
    clauses = summary.clauses_table(record)
    notes = "\n".join(textwrap.fill(note, WIDTH, subsequent_indent="  ") for note in summary.notes(record))
    blocks = [summary.heading(record), _table(clauses) if clauses.rows else "", notes, *details]
    return "\n\n".join(filter(None, [*blocks, *failures(record.failures), verdicts])) + "\n"


def failures(results: list[Result]) -> list[str]:
    """A mistake often breaks several clauses: after the first, they are told briefly."""
    told, blocks = set(), []
    for result in results:
        mistake = result.engine, result.operation, result.diagnosis
        blocks.append(failure(result, in_full=mistake not in told))
        told.add(mistake)
    return blocks


def failure(result: Result, in_full: bool = True) -> str:
    methods = summary.failing_methods(result)
    lines = [
        f"{result.status.upper()} {result.engine}: {result.clause}" + (f" ({methods})" if methods else "")
    ]
    for label, text in summary.facts(result):
        if in_full or label != "mistake":
            lines += textwrap.wrap(
                text,
                WIDTH,
                initial_indent=f"  {label:<10}",
                subsequent_indent=" " * 12,
                break_on_hyphens=False,
            )
    if example := result.counterexample:
        lines.append(f"  {'replay':<10}{example.replay}")
        if in_full:
            lines += ["  reproduce", textwrap.indent(example.snippet, " " * 4)]
    return "\n".join(lines)


def _table(table: summary.Table) -> str:
    return f"{table.title}\n{tabulate(table.rows, table.headers, disable_numparse=True)}"
