"""A table with a number for each pair of points, written as a square or as a triangle."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from ....spec.core.arrays import Booleans, Floats, first
from ....spec.core.wording import Sentence
from ..cells.headers import counts_rows
from ..cells.sheet import Sheet
from ..cells.text import distinct_names
from ..choosing import Reading
from ..errors import ReadError
from .table_names import Frame


@dataclass(frozen=True, kw_only=True)
class Square(Reading):
    table: Floats
    names: list[str] | None
    entries: Sheet  # as they were printed
    is_evident: bool = False  # nobody would write points so
    is_likely: bool = False  # points would look so only by chance
    may_be_similarity: bool = False
    counting_side: Sentence | None = None  # a row or column of entries that runs 1, 2, 3…

    def agrees_with(self, other: Self) -> bool:
        return np.array_equal(self.table, other.table)


def square(frame: Frame) -> Square | None:
    """As many rows as columns. The diagonal is all written, or all blank."""
    n, width = frame.entries.filled.shape
    if n != width or n < 2 or _triangle_shape(frame.entries.filled):
        return None
    frame = _in_one_order(frame)
    entries = frame.entries
    is_blank = not entries.filled.diagonal().any()
    skipped = np.eye(n, dtype=bool) if is_blank else np.zeros((n, n), dtype=bool)
    if at := first(~entries.is_number & ~skipped):
        raise entries.not_a_number(at[0], at[1])
    table = np.where(skipped, 0.0, entries.values) if is_blank else entries.values
    asymmetries = np.count_nonzero(np.abs(table - table.T) > 1e-6 * np.abs(table)) // 2
    is_hollow = np.abs(table.diagonal()).max() <= 1e-6 * np.abs(table[0]).max()
    reading = _reading(
        frame, table, Sentence("a square table of {n} points", n=n), down_from=0, across_from=0
    )
    return replace(
        reading,
        is_evident=reading.is_evident or is_blank or (is_hollow and (n > 3 or (n == 3 and not asymmetries))),
        is_likely=(n > 2 and not asymmetries) or (n > 3 and (asymmetries == 1 or reading.may_be_similarity)),
    )


def triangle(frame: Frame, of_similarities: bool | None) -> Square | None:
    """Each row is one longer than the last, or one shorter. `of_similarities` is None if nobody has said."""
    entries = frame.entries
    shape = _triangle_shape(entries.filled)
    if shape is None:
        return None
    _require_numbers(entries)
    side, is_lower = int(entries.filled.any(axis=1).sum()), shape == "lower"
    half = np.zeros((side, side))
    half[np.tri(side, dtype=bool) if is_lower else np.tri(side, dtype=bool).T] = entries.values[
        entries.filled
    ]
    has_empty_row = side < len(entries.rows)
    has_diagonal = _has_diagonal(frame, half, of_similarities)
    if has_empty_row and is_lower and not frame.across and has_diagonal:
        return None  # that row is a title, and no name
    if has_empty_row or not has_diagonal:
        half = np.pad(half, ((1, 0), (0, 1)) if is_lower else ((0, 1), (1, 0)))
    table = np.where(np.eye(len(half), dtype=bool), half, half + half.T)
    layout = Sentence("a triangular table of {n} points", n=len(table))
    # Without its diagonal, a triangle may name one point only across, and another only down.
    reading = _reading(frame, table, layout, down_from=int(is_lower), across_from=int(not is_lower))
    return replace(
        reading,
        is_evident=reading.is_evident or len(entries.rows) > 2,
        counting_side=None if has_diagonal or frame.down or frame.across else _counting_side(entries),
    )


def _counting_side(entries: Sheet) -> Sentence | None:
    """Numbers along one side of a triangle with no diagonal make a triangle with one more point."""
    if len(entries.rows) < 4:  # 1, 2, 3 are everyday distances
        return None
    if counts_rows(entries.values[:, 0], 0, 1):
        return Sentence("column {number}", number=entries.columns[0])
    if counts_rows(entries.values[0], 0, 1):
        return Sentence("row {number}", number=entries.rows[0])
    return None


def _triangle_shape(filled: Booleans) -> str | None:
    """Lower or upper, if the rows have the lengths of one. Its first or last row may be empty."""
    counts, rank = filled.sum(axis=1).tolist(), list(range(len(filled) + 1))
    if not filled.any():
        return None
    if counts in (rank[:-1], rank[1:]):
        return "lower"
    return "upper" if counts[::-1] in (rank[:-1], rank[1:]) else None


def _require_numbers(entries: Sheet) -> None:
    """From the first filled cell of each row to its last."""
    after_first = np.logical_or.accumulate(entries.filled, axis=1)
    before_last = np.logical_or.accumulate(entries.filled[:, ::-1], axis=1)[:, ::-1]
    if at := first(after_first & before_last & ~entries.is_number):
        raise entries.not_a_number(at[0], at[1])


def _has_diagonal(frame: Frame, half: Floats, of_similarities: bool | None) -> bool:
    """Is the long edge of the triangle its diagonal? The names tell, or else its values do."""
    if frame.is_aligned or frame.is_shifted:
        return frame.is_aligned
    if of_similarities is not False and len(half) > 2 and peaks_on_diagonal(half):
        return True
    return not of_similarities and 2 * int((half.diagonal() == 0).sum()) > len(half)


def peaks_on_diagonal(table: Floats) -> bool:
    """As similarities do: nothing is more like a point than itself."""
    peak = table.max()
    return bool(peak > 0 and (table.diagonal() >= peak * (1 - 1e-6)).all())


def _in_one_order(frame: Frame) -> Frame:
    """Put the columns in the order of the rows."""
    across, down = frame.across, frame.down
    if across == down or not down or sorted(across) != sorted(set(down)) or len(across) != len(down):
        return frame
    places = {name: place for place, name in enumerate(across)}
    return replace(frame, across=down, entries=frame.entries.part(columns=[places[name] for name in down]))


def _reading(frame: Frame, table: Floats, layout: Sentence, down_from: int, across_from: int) -> Square:
    """A list of names that lacks one begins at the point `down_from`, or `across_from`."""
    n, source = len(table), frame.entries.name
    down = dict(enumerate(frame.down, start=down_from if len(frame.down) < n else 0))
    across = dict(enumerate(frame.across, start=across_from if len(frame.across) < n else 0))
    if across and len(across) not in (n, min(n, len(frame.entries.rows))):
        raise ReadError(
            "{source} has {count} names for a table of {n} points", source=source, count=len(across), n=n
        )
    names_across = set(frame.across)
    shared = [place for place, name in down.items() if name in names_across]
    if any(across.get(place) != down[place] for place in shared):
        raise ReadError("{source}: the rows and the columns must list the points in one order", source=source)
    names = across | down
    return Square(
        source=source,
        layout=layout,
        option=f"--header {frame.header}",
        notes=frame.entries.notes,
        table=table,
        names=distinct_names(names.get(place, "") for place in range(n)) if names else None,
        entries=frame.entries,
        is_evident=len(shared) >= max(1, len(down) - 1),
        may_be_similarity=peaks_on_diagonal(table),
    )


def broken_triangle(frame: Frame) -> None:
    """Name the one row that keeps the others from being a triangle."""
    counts, rank = frame.entries.filled.sum(axis=1), np.arange(len(frame.entries.rows))
    for required in (rank + 1, rank, rank[::-1] + 1, rank[::-1]):
        if len(counts) > 3 and np.count_nonzero(counts != required) == 1:
            _require_numbers(frame.entries)
            row = int(np.argmax(counts != required))
            raise ReadError(
                "{place}: there are {count} entries, where a triangular table has {required}",
                place=frame.entries.place(row),
                count=counts[row],
                required=required[row],
            )
