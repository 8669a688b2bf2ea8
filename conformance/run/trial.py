"""One case put to one engine, and the verdict on its reply."""

from dataclasses import dataclass
from typing import Any

from ...spec import Clause, Verdict
from ...spec.core.conventions import Conventions
from ..cases import Case
from ..protocol.connection import Reply
from .signature import Call

THEOREMS_UP_TO = 40  # points; the definition alone decides, and theorems only say more


@dataclass(frozen=True, eq=False)
class Trial:
    case: Case
    call: Call
    reply: Reply
    verdict: Verdict
    answer: Any = None  # as its shape reads it, where the verdict `is_readable`
    stands_for_series: bool = False  # the verdict is on all the answers to its case's series

    @property
    def crashed(self) -> bool:
        return self.reply.kind != "answer"

    @property
    def only_loses_digits(self) -> bool:
        broken = [part.clause for part in self.verdict.parts if part.failed]
        return bool(broken) and all(clause and clause.is_precision for clause in broken)

    def part(self, clause: Clause) -> Verdict | None:
        """The verdict on one clause, if it was examined."""
        return next((part for part in self.verdict.parts if part.clause is clause), None)

    def breaks(self, clause: Clause) -> bool:
        return any(part.failed and part.clause is clause for part in self.verdict.parts)


def judge(case: Case, call: Call, reply: Reply, conventions: Conventions, theorems: bool = True) -> Trial:
    operation = case.operation
    if reply.kind != "answer":
        return Trial(case, call, reply, Verdict.of([operation.form.fails("{error}", error=reply.message)]))
    answer, verdict = operation.judge(reply.answer, call.arguments, conventions)
    if theorems and operation.theorems and verdict.is_readable and case.size <= THEOREMS_UP_TO:
        verdict = Verdict.of([verdict, operation.theorems(answer, **call.arguments, conventions=conventions)])
    if operation.review and verdict.is_readable:
        verdict = operation.review(case, verdict)
    return Trial(case, call, reply, verdict, answer)
