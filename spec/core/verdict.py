"""Clauses, and the verdicts that they return."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from ..errata import Erratum
from .witness import Witness

SUCHANEK = "F. M. Suchanek, Classification Automatique (2003)"
AYCARD = "O. Aycard and E. Gaussier, Méthodes de classification : partitionnement des données (2007)"
INTERFACE = "clusterspec's engine interface"


def suchanek(heading: str) -> str:
    return f"{SUCHANEK}, “{heading}”"


def aycard(slide: int) -> str:
    return f"{AYCARD}, slide {slide}"


@dataclass(frozen=True)
class Clause:
    """One requirement. Its id is stable: reports, filters and assignments refer to it."""

    id: str
    statement: str
    french: str
    source: str = SUCHANEK
    erratum: Erratum | None = None
    is_form: bool = False  # it asks only that the answer can be read
    is_precision: bool = False  # it fails when lost digits would explain the fault

    def holds(self, **conventions: tuple[Any, ...]) -> "Verdict":
        return Verdict("pass", self, conventions=conventions)

    def fails(self, template: str, /, **facts: Any) -> "Verdict":
        return Verdict("fail", self, Witness(template, **facts))

    def is_undecided(self, template: str, /, **facts: Any) -> "Verdict":
        return Verdict("undecided", self, Witness(template, **facts))


@dataclass(frozen=True, repr=False)
class Verdict:
    """Truthy only if the answer holds. An undecided verdict is falsy, but has not `failed`."""

    status: Literal["pass", "fail", "undecided"]
    clause: Clause | None = None
    witness: Witness | None = None
    conventions: Mapping[str, tuple[Any, ...]] = field(default_factory=dict)  # every value that fits
    parts: tuple["Verdict", ...] = ()  # one for each clause examined
    cases: int = 1

    @staticmethod
    def of(verdicts: Iterable["Verdict"]) -> "Verdict":
        """Sum up several verdicts by the first failure, or else the first undecided one."""
        parts = tuple([part for verdict in verdicts for part in verdict.parts or (verdict,) if part.clause])
        conventions = {name: values for part in parts for name, values in part.conventions.items()}
        if doubts := [part for part in parts if part.status != "pass"]:
            worst = next((part for part in doubts if part.failed), doubts[0])
            return Verdict(worst.status, worst.clause, worst.witness, conventions, parts, worst.cases)
        return Verdict("pass", conventions=conventions, parts=parts)

    @property
    def failed(self) -> bool:
        return self.status == "fail"

    @property
    def undecided(self) -> bool:
        return self.status == "undecided"

    @property
    def is_readable(self) -> bool:
        """The answer has the form asked for, whether or not it is right."""
        return not any(part.clause and part.clause.is_form and not part for part in self.parts or (self,))

    @property
    def convention(self) -> str:
        """The conventions under which the answer was read, in words."""
        return ", ".join(f"{name} = {values[0]}" for name, values in self.conventions.items())

    def __bool__(self) -> bool:
        return self.status == "pass"

    def __repr__(self) -> str:
        if self.clause is not None and not self:
            return f"{self.clause.id} {'fails' if self.failed else 'is undecided'}: {self.witness}"
        cases = f" on {self.cases} cases" if self.cases != 1 else ""
        return f"holds{cases} ({self.convention})" if self.conventions else f"holds{cases}"
