"""The report as plain text."""

import textwrap

from tabulate import tabulate

from . import summary
from .record import Record, Result

WIDTH = 100
MOST_CLAUSES = 25  # a report with more, in several operations, has a row for each operation


def terminal(record: Record) -> str:
    """The table first, and the verdicts last, where the eye stops."""
    *details, verdicts = [_table(table) for table in summary.other_tables(record)] or [""]
    clauses, operations = summary.clauses_table(record), summary.operations_table(record)
    if len(clauses.rows) <= MOST_CLAUSES or len(operations.rows) == 1:
        table, told = _table(clauses) if clauses.rows else "", failures(record.failures)
    else:
        table = f"{_table(operations)}\n\nAdd -k OPERATION to see its clauses, with every counterexample."
        told = [_cause(results) for results in summary.causes(record.failures)]
    notes = "\n".join(textwrap.fill(note, WIDTH, subsequent_indent="  ") for note in summary.notes(record))
    return (
        "\n\n".join(filter(None, [summary.heading(record), table, notes, *details, *told, verdicts])) + "\n"
    )


def failures(results: list[Result]) -> list[str]:
    """After the first clause that a mistake breaks, the others are told briefly."""
    return [
        failure(result, in_full=result is cause[0]) for cause in summary.causes(results) for result in cause
    ]


def failure(result: Result, in_full: bool = True) -> str:
    lines = [_title(result), *_facts(result, with_mistake=in_full)]
    if in_full and result.counterexample and (snippet := summary.snippet(result.counterexample)):
        lines += ["  reproduce", textwrap.indent(snippet, " " * 4)]
    return "\n".join(lines)


def _cause(results: list[Result]) -> str:
    first, *others = results
    also = (f"  {'also':<10}{_title(other)}" for other in others)
    return "\n".join([_title(first), *_facts(first), *also])


def _title(result: Result) -> str:
    return f"{result.status.upper()} {summary.title(result)}"


def _facts(result: Result, with_mistake: bool = True) -> list[str]:
    lines = []
    for label, text in summary.facts(result):
        if with_mistake or label != "mistake":
            lines += textwrap.wrap(
                text,
                WIDTH,
                initial_indent=f"  {label:<10}",
                subsequent_indent=" " * 12,
                break_on_hyphens=False,
            )
    if example := result.counterexample:
        lines.append(f"  {'replay':<10}{example.replay}")
    return lines


def _table(table: summary.Table) -> str:
    return f"{table.title}\n{tabulate(table.rows, table.headers, disable_numparse=True)}"
