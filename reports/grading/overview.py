"""The whole class: its marks as CSV, and the teacher's page."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import partial
from statistics import mean, median

from ..pages import render
from ..spreadsheet import as_csv, as_text
from .record import Marksheet, number

BINS = 10
MOST_MISTAKES = 15


def grades_csv(sheets: Sequence[Marksheet]) -> str:
    header = ["student", *(as_text(mark.question) for mark in sheets[0].marks), "total", "flags"]
    rows = (
        [
            as_text(sheet.student),
            *(number(mark.earned) for mark in sheet.marks),
            number(sheet.total),
            "; ".join(f"{flag.kind}: {flag.text}" for flag in sheet.flags),
        ]
        for sheet in sheets
    )
    return as_csv([header, *rows])


def class_page(title: str, language: str, sheets: Sequence[Marksheet], pages: Mapping[str, str]) -> str:
    """`pages` gives the file name of each student's own."""
    totals = [sheet.total for sheet in sheets]
    return render(
        "grading/class.html",
        language,
        title=title,
        sheets=sheets,
        pages=pages,
        number=partial(_rounded, language=language),
        mean=mean(totals),
        median=median(totals),
        bins=_distribution(totals, sheets[0].out_of),
        questions=list(zip(*(sheet.marks for sheet in sheets), strict=True)),
        mistakes=_commonest_mistakes(sheets),
    )


def _rounded(value: float, language: str) -> str:
    return number(round(value, 2), language)


def _distribution(totals: list[float], out_of: float) -> list[tuple[float, int]]:
    """Each tenth of the scale, from its lower end, and then full marks."""
    ranks = [int(round(BINS * total / out_of, 6)) for total in totals]
    return [(out_of * rank / BINS, ranks.count(rank)) for rank in range(BINS + 1)]


def _commonest_mistakes(sheets: Sequence[Marksheet]) -> list[tuple[tuple[str, str], list[Marksheet]]]:
    made = defaultdict(list)
    for sheet in sheets:
        for mark in sheet.marks:
            if mark.mistake:
                made[mark.question, mark.mistake].append(sheet)
    return sorted(made.items(), key=lambda item: -len(item[1]))[:MOST_MISTAKES]
