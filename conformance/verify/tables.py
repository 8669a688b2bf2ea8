"""Is a table a distance, or an ultrametric?"""

import numpy as np

from ...reports.document import Document
from ...spec import Verdict, check_distance, check_ultrametric
from ...spec.distance import SEPARATION, TRIANGLE
from ..datafiles.printing import Printing, printing_of
from ..datafiles.squares import Square

SAMPLE = 5000  # entries enough to tell how a table was printed


def verify_table(
    document: Document, square: Square, kind: str, allow_zeros: bool, decimals: int | None
) -> Verdict:
    """`kind` is distance or ultrametric."""
    table = square.table
    document.names = square.names or [str(rank + 1) for rank in range(len(table))]
    document.reading(square.entries.name, square.entries.notes)
    equal = np.zeros(len(table)) if allow_zeros else None  # a 0 is excused between equal points
    rounding = 0.0
    if kind == "ultrametric":  # rounding keeps the order of the entries, so it excuses nothing
        verdict = check_ultrametric(table, equal)
    elif (verdict := check_distance(table, equal)).clause is TRIANGLE and (
        rounding := _rounding(square, decimals)
    ):
        verdict = check_distance(table, equal, rounding=rounding)

    if verdict:
        if kind == "distance":
            document.paragraph("PASS: this is a distance.", "pass")
        else:
            document.paragraph("PASS: this is an ultrametric.", "pass")
        if rounding:
            document.paragraph(
                "The triangle inequality holds only if printing moved the entries, by up to {rounding}.",
                "warn",
                rounding=rounding,
            )
        return verdict
    if kind == "distance":
        document.paragraph("FAIL: this is not a distance.", "fail")
    else:
        document.paragraph("FAIL: this is not an ultrametric.", "fail")
    document.refutation(verdict)
    if verdict.clause is SEPARATION:
        document.paragraph("If some objects are equal, give --allow-zeros.", "warn")
    if verdict.clause is TRIANGLE and not rounding and decimals is None:
        document.paragraph("The entries were taken as exact. If they are rounded, give --decimals.", "muted")
    return verdict


def _rounding(square: Square, decimals: int | None) -> float:
    """Whole numbers and two-digit ones are an exercise's own, and so is the lone 2.001 beside 1 and 1."""
    if decimals is not None:
        return 0.5 * 10.0**-decimals
    printing = _printing(square)
    if printing.decimals <= 0 or printing.digits <= 2 or printing.longest < 2:
        return 0.0
    return printing.coarsest


def _printing(square: Square) -> Printing:
    values = square.entries.values.ravel()
    places = np.flatnonzero(values > 0)
    places = np.append(places[:: 1 + len(places) // SAMPLE], np.nanargmax(values))
    return printing_of(square.entries.cells.ravel()[places], values[places])
