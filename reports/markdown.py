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
        table(summary.operations_table(record)),
        *map(_cause, summary.causes(record.failures)),
        _folded("Every clause", table(summary.clauses_table(record))),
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


def _folded(title: str, content: str) -> str:
    return f"<details><summary>{title}</summary>\n\n{content}\n\n</details>"


def _cause(results: list[Result]) -> str:
    first, *others = results
    blocks = [f"## {summary.MARKS[first.status]} {escaped(summary.title(first))}"]
    facts = summary.facts(first)
    if others:
        facts.append(("also breaks", ", ".join(other.clause for other in others)))
    blocks.append("\n".join(f"- **{label}** {escaped(text)}" for label, text in facts))
    if example := first.counterexample:
        blocks.append(fenced(example.replay, "sh"))
        if snippet := summary.snippet(example):
            blocks.append(_folded("Reproduce it without clusterspec", fenced(snippet)))
    return "\n\n".join(blocks)
