"""What grading needs to know of an operation, beyond the clauses that earn marks."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Marking:
    usual_size: int = 40  # the most points in a question that does not say
    least_size: int = 4  # that a question may give as its most
