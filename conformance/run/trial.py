"""One case put to one engine, and the verdict on its reply."""

from dataclasses import dataclass, replace
from typing import Any

from ...spec import Clause, Verdict, kmeans
from ...spec.core.conventions import Conventions
from ..cases import Case
from ..operations import OPERATIONS
from ..protocol.connection import Reply
from .signature import Call

THEOREMS_UP_TO = 40  # objects; the definition alone decides, and theorems only say more


@dataclass(frozen=True, eq=False)
class Trial:
    case: Case
    call: Call
    reply: Reply
    verdict: Verdict

    @property
    def crashed(self) -> bool:
        return self.reply.kind != "answer"

    @property
    def only_loses_digits(self) -> bool:
        return self.verdict.failed and all(
            is_precision(part.clause) for part in self.verdict.parts if part.failed
        )

    def part(self, clause: Clause) -> Verdict | None:
        """The verdict on one clause, if it was examined."""
        return next((part for part in self.verdict.parts if part.clause is clause), None)

    def breaks(self, clause: Clause) -> bool:
        return any(part.failed and part.clause is clause for part in self.verdict.parts)


def is_precision(clause: Clause | None) -> bool:
    return clause is not None and clause.id.endswith(".precision")


def judge(case: Case, call: Call, reply: Reply, conventions: Conventions, theorems: bool = True) -> Trial:
    operation = OPERATIONS[case.operation]
    if reply.kind != "answer":
        return Trial(case, call, reply, Verdict.of([operation.form.fails("{error}", error=reply.message)]))
    arguments: dict[str, Any] = call.arguments | {"conventions": conventions}
    verdict = operation.check(reply.answer, **arguments)
    if theorems and operation.theorems and verdict.is_readable and case.size <= THEOREMS_UP_TO:
        verdict = Verdict.of([verdict, operation.theorems(reply.answer, **arguments)])
    if case.operation == "kmeans" and verdict.is_readable and (case.is_tiny or case.converges_slowly):
        verdict = _blame_stopping(verdict)
    return Trial(case, call, reply, verdict)


def _blame_stopping(verdict: Verdict) -> Verdict:
    """An iteration cut short has just assigned, or just averaged: it breaks one half of the fixed point."""
    broken = [part for part in verdict.parts if part.failed and part.clause in (kmeans.NEAREST, kmeans.MEAN)]
    if len(broken) == 1:
        return Verdict.of(
            replace(part, clause=kmeans.SETTLES) if part is broken[0] else part for part in verdict.parts
        )
    return verdict if broken else Verdict.of([verdict, kmeans.SETTLES.holds()])
