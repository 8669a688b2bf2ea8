"""What changed from one record to another, clause by clause and method by method."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from tabulate import tabulate

from .record import BROKEN, Record, Result, Status

KINDS = (
    "New failures",
    "No longer checked",
    "Fixed",
    "Passing, on other cases",
    "Newly checked",
    "Still failing",
)
CHECKED = ("pass", *BROKEN)
BEYOND_CHANCE = 5  # standard deviations, between the shares of failures on different cases


class Change(NamedTuple):
    engine: str
    operation: str
    clause: str
    method: str | None
    old: Status
    new: Status
    worsening: str | None = None  # of a failure that was already there
    covers: bool = True  # the new run has all the cases of the old

    @property
    def kind(self) -> str:
        if self.new in BROKEN:
            return "Still failing" if self.old in BROKEN and not self.worsening else "New failures"
        if self.new == "pass" and self.old in BROKEN:
            return "Fixed" if self.covers else "Passing, on other cases"
        if self.new == "pass":
            return "Newly checked"
        return "No longer checked"

    @property
    def is_regression(self) -> bool:
        return self.kind in ("New failures", "No longer checked")

    @property
    def is_worth_telling(self) -> bool:
        return self.new in BROKEN or (self.old != self.new and (self.old in CHECKED or self.new in CHECKED))


def changes(old: Record, new: Record) -> list[Change]:
    """What the new run left out on purpose, an engine or a clause, is no change."""
    earlier = {(row.engine, row.operation, row.clause): row for row in old.results}
    covers, found = _covers(new, old), []
    for after in new.results:
        place = after.engine, after.operation, after.clause
        before = earlier.get(place) or after.model_copy(update={"status": "unsupported", "methods": {}})
        was: dict[str | None, Status] = {None: before.status, **before.methods}
        own = [
            Change(*place, method, was.get(method, "unsupported"), now, covers=covers)
            for method, now in _statuses(after)
        ]
        if before.is_broken and after.is_broken and (how := _worsening(old, before, new, after)):
            own = [change for change in own if change.kind != "Still failing"]
            own.append(Change(*place, None, before.status, after.status, how))
        found += [change for change in own if change.is_worth_telling]
    return found


def _covers(new: Record, old: Record) -> bool:
    return new.seed == old.seed and new.thorough >= old.thorough and bool(new.ladders) >= bool(old.ladders)


def _statuses(row: Result) -> Iterator[tuple[str | None, Status]]:
    if row.status not in row.methods.values():
        yield None, row.status
    yield from row.methods.items()


def _worsening(old: Record, before: Result, new: Record, after: Result) -> str | None:
    """How a failure has spread, or changed its kind."""
    if before.message or after.message:  # the engine could not be loaded, or the function called
        return None if before.message and after.message else "it fails in another way"
    has_same_cases = (old.seed, old.thorough) == (new.seed, new.thorough)
    if before.failed_cases and after.failed_cases:
        if ways := after.failed_cases.keys() - before.failed_cases.keys():
            return f"it fails in a new way: {', '.join(sorted(ways))}"
        if has_same_cases:
            return _spread_by_case(before, after, old.tried(before))
    elif before.status != after.status:
        return "it fails in another way"
    if _has_more_failures(before, after) if has_same_cases else _has_a_larger_share(before, after):
        return f"{after.failures} of {after.cases} cases fail, against {before.failures} of {before.cases}"
    return None


def _spread_by_case(before: Result, after: Result, tried: set[str]) -> str | None:
    """A case that the earlier run never reached proves nothing."""
    known = {(way, id) for way, ids in before.failed_cases.items() for id in ids}
    new = [
        id for way, ids in after.failed_cases.items() for id in ids if id in tried and (way, id) not in known
    ]
    return f"{len(new)} more of the same cases fail, such as {new[0]}" if new else None


def _has_more_failures(before: Result, after: Result) -> bool:
    """More than the cases that were added can account for."""
    return after.failures - before.failures > max(0, after.cases - before.cases)


def _has_a_larger_share(before: Result, after: Result) -> bool:
    if not before.cases or not after.cases:
        return False
    share = (before.failures + after.failures) / (before.cases + after.cases)
    deviation = math.sqrt(share * (1 - share) * (1 / before.cases + 1 / after.cases))
    return after.failures / after.cases - before.failures / before.cases > BEYOND_CHANCE * deviation


def has_regressions(found: list[Change]) -> bool:
    return any(change.is_regression for change in found)


def changes_as_text(found: list[Change]) -> str:
    blocks = []
    for kind in KINDS:
        details: dict[tuple[str, str, str], list[str]] = {}
        for change in found:
            if change.kind == kind:
                row = change.engine, change.clause, f"{change.old} → {change.new}"
                details.setdefault(row, []).append(change.worsening or change.method or "")
        rows = [[*row, ", ".join(filter(None, said))] for row, said in details.items()]
        if rows:
            blocks.append(f"{kind}: {len(rows)}\n{tabulate(rows, tablefmt='plain', disable_numparse=True)}")
    return "\n\n".join([*blocks, *([] if has_regressions(found) else ["No new failure."])])
