"""What grading keeps of one submission. Its JSON form is saved between runs, and is a stable format."""

from typing import Literal

from ..record import Model, Text

FIXED_COLUMNS = ("student", "total", "flags")

FlagKind = Literal[
    "refused",
    "unreadable",
    "no-code",
    "several-files",
    "missing-function",
    "missing-package",
    "ready-made",
    "suspicious",
    "no-answer",
    "timeout",
    "stopped",
    "skipped",
    "slow",
    "unmatched",
    "excused",
    "internal-error",
]


class Flag(Model):
    kind: FlagKind
    text: Text


class Mark(Model):
    question: Text
    earned: float
    out_of: float
    mistake: Text | None = None


class Marksheet(Model):
    student: Text
    marks: list[Mark]
    flags: list[Flag] = []

    @property
    def total(self) -> float:
        return round(sum(mark.earned for mark in self.marks), 6)

    @property
    def out_of(self) -> float:
        return round(sum(mark.out_of for mark in self.marks), 6)

    def has(self, *kinds: FlagKind) -> bool:
        return any(flag.kind in kinds for flag in self.flags)

    @property
    def is_ungraded(self) -> bool:
        """Its 0 says nothing about the student's work."""
        return not self.total and self.has(
            "refused", "unreadable", "no-code", "missing-package", "internal-error"
        )


class Graded(Model):
    format: Literal[1] = 1
    sheet: Marksheet
    page: str


def number(value: float, language: str = "en") -> str:
    text = f"{value:.4f}".rstrip("0").rstrip(".")
    return text.replace(".", ",") if language == "fr" else text


def score(earned: float, out_of: float, language: str) -> str:
    return f"{number(earned, language)} / {number(out_of, language)}"
