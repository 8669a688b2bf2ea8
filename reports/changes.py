"""What changed from one record to another, clause by clause and method by method."""

from collections.abc import Iterator
from typing import NamedTuple

from tabulate import tabulate

from .record import BROKEN, Record, Status

Key = tuple[str, str, str | None]  # engine, clause, method


class Change(NamedTuple):
    engine: str
    clause: str
    method: str | None
    old: Status
    new: Status

    @property
    def kind(self) -> str:
        if self.new in BROKEN:
            return "Still failing" if self.old in BROKEN else "New failures"
        if self.new == "pass":
            return "Fixed" if self.old in BROKEN else "Newly checked"
        return "No longer checked"


KINDS = ("New failures", "Fixed", "No longer checked", "Newly checked", "Still failing")


def changes(old: Record, new: Record) -> list[Change]:
    before, after = dict(_statuses(old)), dict(_statuses(new))
    found = [
        Change(*key, before.get(key, "unsupported"), after.get(key, "unsupported")) for key in after | before
    ]
    return [c for c in found if c.new in BROKEN or (c.old != c.new and {c.old, c.new} & {"pass", *BROKEN})]


def has_new_failures(found: list[Change]) -> bool:
    return any(change.kind == "New failures" for change in found)


def changes_as_text(found: list[Change]) -> str:
    blocks = []
    for kind in KINDS:
        methods: dict[tuple[str, str, str], list[str]] = {}
        for change in found:
            if change.kind == kind:
                row = change.engine, change.clause, f"{change.old} → {change.new}"
                methods.setdefault(row, []).append(change.method or "")
        rows = [[*row, ", ".join(names)] for row, names in methods.items()]
        if rows:
            blocks.append(f"{kind}: {len(rows)}\n{tabulate(rows, tablefmt='plain', disable_numparse=True)}")
    return "\n\n".join([*blocks, *([] if has_new_failures(found) else ["No new failure."])])


def _statuses(record: Record) -> Iterator[tuple[Key, Status]]:
    for result in record.results:
        if result.status not in result.methods.values():
            yield (result.engine, result.clause, None), result.status
        for method in result.methods:
            yield (result.engine, result.clause, method), result.methods[method]
