"""The report as Markdown, for a CI summary. What an engine says is shown, and never interpreted."""

import re

from tabulate import tabulate

from . import summary
from .record import Record, Result


def markdown(record: Record) -> str:
    *details, verdicts = [table(each) for each in summary.other_tables(record)] or [""]
    blocks = [
        f"# Conformance: {summary.verdict(record)}",
        summary.heading(record),
        verdicts,
        *map(_failure, record.failures),
        table(summary.clauses_table(record)),
        "\n".join(f"- {escaped(note)}" for note in summary.notes(record)),
        *details,
    ]
    return "\n\n".join(filter(None, blocks)) + "\n"


def table(content: summary.Table) -> str:
    rows = [[escaped(text) for text in row] for row in content.rows]
    headers = [escaped(header) for header in content.headers]
    return f"## {content.title}\n\n{tabulate(rows, headers, tablefmt='github', disable_numparse=True)}"


def escaped(text: str) -> str:
    """An underscore inside a word has no effect, so names such as `linkage_labels` stay legible."""
    text = " ".join(text.split()).replace("&", "&amp;").replace("<", "&lt;")
    return re.sub(r"[\\`*\[\]|~$@#]|(?<![^\W_])_|_(?![^\W_])|:(?=//)|(?<=www)\.", r"\\\g<0>", text)


def fenced(code: str, language: str = "") -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", code))])
    return f"{fence}{language}\n{code}\n{fence}"


def _failure(result: Result) -> str:
    title = " ".join(filter(None, (f"{result.engine}:", result.clause, summary.failing_methods(result))))
    blocks = [f"## {summary.MARKS[result.status]} {escaped(title)}"]
    blocks.append("\n".join(f"- **{label}** {escaped(text)}" for label, text in summary.facts(result)))
    if example := result.counterexample:
        blocks += [fenced(example.snippet), fenced(example.replay, "sh")]
    return "\n\n".join(blocks)
