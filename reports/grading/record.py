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
    "ungraded",
    "similar",
    "kept",
]
NOTHING_RAN = ("refused", "unreadable", "no-code", "missing-package", "internal-error")
FOR_THE_TEACHER = ("suspicious", "similar", "unmatched", "excused", "kept", "ungraded")


class Flag(Model):
    kind: FlagKind
    text: Text


class Mark(Model):
    question: Text
    earned: float
    out_of: float
    mistake: Text | None = None
    ungraded: Text | None = None  # why there is no mark yet; `earned` is then 0, and means nothing
    is_manual: bool = False  # the teacher alone marks this question, so running it again is of no use
    is_overridden: bool = False  # `earned` is the teacher's
    comment: Text | None = None  # the teacher's


class Marksheet(Model):
    student: Text
    marks: list[Mark]
    flags: list[Flag] = []
    overridden_total: float | None = None  # the teacher's, in place of the sum
    comment: Text | None = None  # the teacher's

    @property
    def total(self) -> float:
        if self.overridden_total is not None:
            return self.overridden_total
        return round(sum(mark.earned for mark in self.marks), 6)

    @property
    def out_of(self) -> float:
        return round(sum(mark.out_of for mark in self.marks), 6)

    def has(self, *kinds: FlagKind) -> bool:
        return any(flag.kind in kinds for flag in self.flags)

    @property
    def is_ungraded(self) -> bool:
        """Its total says nothing about the student's work, and stays out of the mean and the gradebook."""
        return self.overridden_total is None and (self.has_not_run or not self.has_total)

    @property
    def has_not_run(self) -> bool:
        is_marked = any(mark.earned or mark.is_overridden for mark in self.marks if not mark.is_manual)
        return not is_marked and self.has(*NOTHING_RAN)

    @property
    def has_total(self) -> bool:
        return self.overridden_total is not None or not any(mark.ungraded for mark in self.marks)

    @property
    def is_worth_retrying(self) -> bool:
        """The machine may have been at fault."""
        is_doubtful = self.has("missing-package", "internal-error") and self.total < self.out_of
        return is_doubtful or any(mark.ungraded and not mark.is_manual for mark in self.marks)


class Graded(Model):
    format: Literal[1] = 1
    sheet: Marksheet
    page: str
    explanations: list[str] = []  # the HTML of each question, for a new page if the teacher changes a mark


def number(value: float, language: str = "en") -> str:
    text = f"{value:.4f}".rstrip("0").rstrip(".")
    return text.replace(".", ",") if language == "fr" else text


def score(earned: float, out_of: float, language: str) -> str:
    return f"{number(earned, language)} / {number(out_of, language)}"
