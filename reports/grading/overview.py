"""The whole class: the cells of its table of marks, and the teacher's page."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import partial
from statistics import mean, median
from typing import NamedTuple

from ..language import translator
from ..pages import render
from .flags import Advice, to_decide, to_know
from .record import NOTHING_RAN, FlagKind, Mark, Marksheet, number

BINS = 10
MOST_MISTAKES = 15
SETTLED_BY_A_TOTAL = (*NOTHING_RAN, "missing-function", "no-answer")
COMMENT = "comment"  # the title of a column that is there only if the teacher has made one


class Line(NamedTuple):
    text: str
    is_shared: bool = False
    is_title: bool = False  # the name of a file


class Pair(NamedTuple):
    """Two students' code, side by side."""

    share: float
    sides: dict[str, list[Line]]


class Topic(NamedTuple):
    kind: FlagKind
    advice: Advice
    students: dict[str, list[Marksheet]]  # by the text of the flag

    @property
    def size(self) -> int:
        return len({sheet.student for sheets in self.students.values() for sheet in sheets})


def mark_cells(sheet: Marksheet) -> dict[str, str]:
    """What is not graded is empty, so that nobody takes it for a 0."""
    cells = {mark.question: "" if mark.ungraded else number(mark.earned) for mark in sheet.marks}
    return cells | {"total": number(sheet.total) if sheet.has_total else ""}


def comments(sheet: Marksheet) -> str:
    on_questions = [f"{mark.question}: {mark.comment}" for mark in sheet.marks if mark.comment]
    return "\n".join([sheet.comment, *on_questions] if sheet.comment else on_questions)


def class_page(
    title: str,
    language: str,
    sheets: Sequence[Marksheet],
    pages: Mapping[str, str],
    pairs: Sequence[Pair],
    others: Mapping[str, str],
) -> str:
    """`pages` leads to each student's own. `others` are the gradebook's marks for those with no sheet."""
    totals = [sheet.total for sheet in sheets if not sheet.is_ungraded]
    return render(
        "grading/class.html",
        language,
        title=title,
        sheets=sheets,
        pages=pages,
        pairs=pairs,
        compared={student for pair in pairs for student in pair.sides},
        others=others,
        decisions=_topics(sheets, to_decide(translator(language))),
        remarks=_topics(sheets, to_know(translator(language))),
        number=partial(_rounded, language=language),
        totals=totals,
        mean=mean,
        median=median,
        bins=_distribution(totals, sheets[0].out_of),
        questions=_by_question(sheets),
        mistakes=_commonest_mistakes(sheets),
    )


def _rounded(value: float, language: str) -> str:
    return number(round(value, 2), language)


def _topics(sheets: Sequence[Marksheet], advice: dict[FlagKind, Advice]) -> list[Topic]:
    students = defaultdict(lambda: defaultdict(list))
    for sheet in sheets:
        for flag in sheet.flags:
            is_settled = sheet.overridden_total is not None and flag.kind in SETTLED_BY_A_TOTAL
            if not is_settled:
                students[flag.kind][flag.text].append(sheet)
    return [Topic(kind, words, students[kind]) for kind, words in advice.items() if kind in students]


def _by_question(sheets: Sequence[Marksheet]) -> list[tuple[Mark, list[float]]]:
    """Each question, and the marks that count in its mean."""
    ran = [sheet for sheet in sheets if not sheet.has_not_run]
    return [
        (question, [sheet.marks[at].earned for sheet in ran if not sheet.marks[at].ungraded])
        for at, question in enumerate(sheets[0].marks)
    ]


def _distribution(totals: list[float], out_of: float) -> list[tuple[float, int]]:
    """Each tenth of the scale, from its lower end, and then full marks."""
    ranks = [min(BINS, int(round(BINS * total / out_of, 6))) for total in totals]
    return [(out_of * rank / BINS, ranks.count(rank)) for rank in range(BINS + 1)]


def _commonest_mistakes(sheets: Sequence[Marksheet]) -> list[tuple[tuple[str, str], list[Marksheet]]]:
    made = defaultdict(list)
    for sheet in sheets:
        for mark in sheet.marks:
            if mark.mistake:
                made[mark.question, mark.mistake].append(sheet)
    return sorted(made.items(), key=lambda item: -len(item[1]))[:MOST_MISTAKES]
