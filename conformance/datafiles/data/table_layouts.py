"""The layouts of a table of dissimilarities."""

from collections.abc import Callable
from functools import partial

from ..cells.headers import TOP
from ..cells.sheet import Sheet
from ..cells.titles import ABOUT_SIMILARITY, is_title
from ..cells.totals import refuse_totals
from ..choosing import one_reading
from ..errors import Ambiguous, ReadError
from .table_grids import Square, broken_triangle, square, triangle
from .table_lists import condensed, lists_named_pairs, named_pairs
from .table_names import frames_of

Layout = Callable[[], Square | None]


def read_square(sheet: Sheet, header: int | None = None, of_similarities: bool = False) -> Square:
    """Read a file that is known to hold a table."""
    sheet = sheet.with_exact_values()
    refuse_totals(sheet)
    found = condensed(sheet) or _one_square(_layouts(sheet, header, of_similarities), header)
    if found is None:
        raise ReadError(
            "{source} has {rows} rows of {columns} entries: it is no square, triangle or list of pairs",
            source=sheet.name,
            rows=len(sheet.rows),
            columns=len(sheet.columns),
        )
    return found


def find_square(sheet: Sheet, header: int | None) -> Square | None:
    """The table in a file that may hold anything, if it has what points do not have by chance."""

    def if_marked(layout: Layout) -> Square | None:
        found = layout()
        return found if found and (found.is_evident or found.is_likely) else None

    return _one_square([partial(if_marked, layout) for layout in _layouts(sheet, header, None)], header)


def _one_square(layouts: list[Layout], header: int | None) -> Square | None:
    found = one_reading(layouts)
    if found is not None and found.counting_side is not None and header is None:
        raise Ambiguous(
            "{source}, {side} may number the points, or hold distances. "
            "If it numbers them, delete it. If not, give --header 0",
            source=found.source,
            side=found.counting_side,
        )
    return found


def _layouts(sheet: Sheet, header: int | None, of_similarities: bool | None) -> list[Layout]:
    """`of_similarities` is None if nobody has said what the numbers are."""
    if len(sheet.columns) < 2 or len(sheet.rows) < 2:
        return []
    frames = frames_of(sheet.with_exact_values(), header) if _is_about_square(sheet) else []
    return [
        *(partial(triangle, frame, of_similarities) for frame in frames),
        *(partial(broken_triangle, frame) for frame in frames),
        *(partial(square, frame) for frame in frames),
        partial(named_pairs, sheet, header),
    ]


def speaks_of_similarity(sheet: Sheet) -> bool:
    """In a title, or in the corner of the table."""
    corner = sheet.part(slice(TOP), slice(5))
    return any(is_title(ABOUT_SIMILARITY, " ".join(corner.texts(row))) for row in range(len(corner.rows)))


def has_names_of_a_table(sheet: Sheet, header: int | None) -> bool:
    """The same words name its rows and its columns, or its pairs. Even with a fault, it is no points."""
    for frame in frames_of(sheet, header) if _is_about_square(sheet) else ():
        shared = {name for name in set(frame.across) & set(frame.down) if not name.isdigit()}
        if len(shared) >= max(2, len(frame.down) - 1):
            return True
    return lists_named_pairs(sheet, header)


def _is_about_square(sheet: Sheet) -> bool:
    return len(sheet.rows) <= len(sheet.columns) + TOP
