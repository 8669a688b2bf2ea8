"""The two ways in which an answer cannot be read."""

from typing import Any

from .verdict import Clause, Verdict
from .witness import Witness


class Malformed(Exception):
    def __init__(self, template: str, /, **facts: Any) -> None:
        self.witness = Witness(template, **facts)
        super().__init__(self.witness)

    def verdict(self, form: Clause) -> Verdict:
        return Verdict.of([Verdict("fail", form, self.witness)])


class Ambiguous(Malformed):
    """It has two readings, so it is neither right nor wrong."""

    def verdict(self, form: Clause) -> Verdict:
        return Verdict.of([Verdict("undecided", form, self.witness)])
