"""Is a table a distance, or an ultrametric?"""

import numpy as np

from ...reports.document import Document
from ...spec import Verdict, check_distance, check_ultrametric
from ...spec.core.wording import Sentence
from ...spec.distance import SEPARATION, TRIANGLE
from ..datafiles import Printing, Square, half_unit, printing_of
from .outcome import tell_verdict

SAMPLE = 5000  # entries enough to tell how a table was printed
FINDINGS = {
    "distance": (Sentence("this is a distance"), Sentence("this is not a distance")),
    "ultrametric": (Sentence("this is an ultrametric"), Sentence("this is not an ultrametric")),
}


def verify_table(
    document: Document, square: Square, kind: str, allow_zeros: bool, decimals: int | None
) -> Verdict:
    """`kind` is distance or ultrametric."""
    table = square.table
    document.names = square.names or [str(rank + 1) for rank in range(len(table))]
    document.reading(square.source, [square.layout, *square.notes])
    equal = np.zeros(len(table)) if allow_zeros else None  # a 0 is excused between equal points
    rounding = 0.0
    if kind == "ultrametric":  # rounding keeps the order of the entries, so it excuses nothing
        verdict = check_ultrametric(table, equal)
    elif (verdict := check_distance(table, equal)).clause is TRIANGLE and (
        rounding := _rounding(square, decimals)
    ):
        verdict = check_distance(table, equal, rounding=rounding)

    tell_verdict(document, verdict, *FINDINGS[kind])
    if verdict and rounding:
        document.paragraph(
            "The triangle inequality holds only if printing moved the entries, by up to {rounding}.",
            "warn",
            rounding=rounding,
        )
    if verdict.failed and verdict.clause is SEPARATION:
        document.paragraph("If some points are equal, give --allow-zeros.", "warn")
    if verdict.failed and verdict.clause is TRIANGLE and not rounding and decimals is None:
        document.paragraph("The entries were taken as exact. If they are rounded, give --decimals.", "muted")
    return verdict


def _rounding(square: Square, decimals: int | None) -> float:
    """Whole numbers and two-digit ones are an exercise's own, and so is the lone 2.001 beside 1 and 1."""
    if decimals is not None:
        return half_unit(decimals)
    printing = _printing(square)
    if printing.decimals <= 0 or printing.digits <= 2 or printing.longest < 2:
        return 0.0
    return printing.coarsest


def _printing(square: Square) -> Printing:
    values = square.entries.values.ravel()
    places = np.flatnonzero(values > 0)
    places = np.append(places[:: 1 + len(places) // SAMPLE], np.nanargmax(values))
    return printing_of(square.entries.cells.ravel()[places], values[places])
