"""A table written as a list, with one number for each pair of points."""

import re
from dataclasses import replace
from itertools import combinations

import numpy as np

from ....spec.core.arrays import first
from ....spec.core.tables import condensed_side, square_table
from ....spec.core.wording import Sentence
from ..cells.headers import Table, counts_rows, split_header
from ..cells.sheet import Sheet
from ..cells.text import text_of
from ..cells.titles import HEIGHT, SIMILARITY, is_title
from ..errors import ReadError
from .table_grids import Square, peaks_on_diagonal

PAIR = re.compile(r"(?:[dD]?\()?(?:(\w+) ?[-–,;/ ] ?(\w+)|([^\W\d_]\d*)([^\W\d_]\d*))\)?(?: ?[:=])?")


def condensed(sheet: Sheet) -> Square | None:
    """One row or column, in the order of SciPy's `pdist` and R's `dist`. It may have an index and a title."""
    has_one_title = not sheet.filled[0, 0] or (not sheet.filled[0, -1] and len(sheet.rows) > 3)
    is_indexed = len(sheet.columns) == 2 and has_one_title and counts_rows(sheet.values[1:, 0], 0, 1)
    if min(sheet.cells.shape) > 1 and not is_indexed:
        return None
    if len(sheet.rows) > 1:
        # pandas calls its one column 0.
        is_extra = text_of(sheet.cells[0, -1]) == "0" and condensed_side(len(sheet.rows) - 1) is not None
        sheet = sheet.part(columns=[-1]).below(int(is_extra or np.isnan(sheet.values[0, -1])))
    if at := first(~sheet.is_number):
        raise sheet.not_a_number(at[0], at[1])
    if (n := condensed_side(sheet.values.size)) is None:
        raise ReadError(
            "{source} lists {count} numbers, but n points have n(n−1)/2 pairs",
            source=sheet.name,
            count=sheet.values.size,
        )
    return Square(
        source=sheet.name,
        layout=Sentence("a list of the pairs of {n} points", n=n),
        option="--as table",
        notes=sheet.notes,
        table=square_table(sheet.values.ravel()),
        names=None,
        entries=sheet,
    )


def named_pairs(sheet: Sheet, header: int | None) -> Square | None:
    """Rows of two points and their dissimilarity. A pair may come in both orders, and a point with itself."""
    if (table := _three_columns(sheet, header)) is None:
        return None
    body, (firsts, seconds) = table.body, _sides(table)
    are_words, names = not body.is_number[:, :2].all(), _names(table)
    pairs = {frozenset(pair) for pair in zip(firsts, seconds, strict=True) if pair[0] != pair[1]}
    n, required = len(names), len(names) * (len(names) - 1) // 2
    if n < 3:
        return None
    if len(pairs) < required:
        if are_words:
            a, b = next(pair for pair in combinations(names, 2) if frozenset(pair) not in pairs)
            raise ReadError("{source} lists pairs, but not that of {a} and {b}", source=body.name, a=a, b=b)
        return None
    places = {name: place for place, name in enumerate(names)}
    rows, columns = ([places[name] for name in side] for side in (firsts, seconds))
    values, square = table.numbers([2])[:, 0], np.zeros((n, n))
    square[columns, rows] = values
    square[rows, columns] = values  # last, so that a pair given in both orders keeps both its numbers
    if at := first(square[rows, columns] != values):
        raise ReadError("{place}: this pair comes again with another number", place=body.place(at[0]))
    return Square(
        source=body.name,
        layout=Sentence("a list of the pairs of {n} points", n=n),
        option="--as table",
        notes=body.notes,
        table=square,
        names=names,
        entries=body.part(columns=[2]),
        is_evident=are_words or is_title(HEIGHT, table.title(2)),
        is_likely=bool((square == square.T).all() and (square >= 0).all()),
        may_be_similarity=peaks_on_diagonal(square) or is_title(SIMILARITY, table.title(2)),
    )


def lists_named_pairs(sheet: Sheet, header: int | None) -> bool:
    """Two columns of words that share some, beside one of numbers, are no points."""
    table = _three_columns(sheet, header)
    if table is None or table.body.is_number[:, :2].all():
        return False
    firsts, seconds = _sides(table)
    are_shared = 2 * len(set(firsts) & set(seconds)) >= min(len(set(firsts)), len(set(seconds)))
    pairs = len(set(zip(firsts, seconds, strict=True)))
    return are_shared and pairs > max(len(set(firsts)), len(firsts) / 2)


def _three_columns(sheet: Sheet, header: int | None) -> Table | None:
    """The two columns of points and that of numbers, in this order, if the sheet has such columns."""
    if len(sheet.columns) < 2:
        return None
    try:
        table = _with_pairs_apart(split_header(sheet, header, rows=len(sheet.rows)))
    except ReadError:
        return None
    if table.width < 3:
        return None
    columns, body = _roles(table), table.body
    if (
        len(columns) != 3
        or not body.filled[:, columns[:2]].all()
        or (body.values[:, columns[:2]] % 1 > 0).any()
    ):
        return None
    others = [column for column in range(table.width) if column not in columns]
    notes = [Sentence("left out: {column}", column=table.mention(column)) for column in others]
    return Table(body.part(columns=columns).noting(*notes), [table.title(column) for column in columns])


def _with_pairs_apart(table: Table) -> Table:
    """`AB` or `A-B` is a pair, and no name, if the column has most of the pairs of some points."""
    if table.body.is_number[:, :-1].any():
        return table
    found = [PAIR.fullmatch(text) for text in table.texts(0)]
    pairs = [[name for name in pair.groups() if name] for pair in found if pair]
    n, distinct = len({name for pair in pairs for name in pair}), set(map(frozenset, pairs))
    if not all(found) or n < 3 or sum(len(pair) == 2 for pair in distinct) <= n * (n - 1) / 3:
        return table
    body = table.body.part(columns=[0, *range(table.width)])
    cells = np.column_stack([np.array(pairs, dtype=object), body.cells[:, 2:]])
    return Table(replace(body, cells=cells), table.titles and [table.title(0), *table.titles])


def _roles(table: Table) -> list[int]:
    """An index is left out, and so are remarks beside the two columns of words that share the most."""
    has_index = table.width > 3 and table.titles is not None and not table.title(0)
    used = [c for c in range(int(has_index), table.width) if table.body.filled[:, c].any()]
    words = [c for c in used if table.body.is_number[:, c].mean() <= 0.5]
    numbers = [c for c in used if c not in words]
    if len(words) >= 2 and len(numbers) == 1:
        sets = {c: set(table.body.cells[:, c]) for c in words}
        return [*max(combinations(words, 2), key=lambda pair: len(sets[pair[0]] & sets[pair[1]])), *numbers]
    if used[-1] in words:
        return []
    return sorted(used, key=lambda c: is_title(HEIGHT, table.title(c)))


def _sides(table: Table) -> tuple[list[str], list[str]]:
    """1.0 and 1 are one name."""
    body = table.body
    cells = body.values if body.is_number[:, :2].all() else body.cells
    return [*map(text_of, cells[:, 0])], [*map(text_of, cells[:, 1])]


def _names(table: Table) -> list[str]:
    """Numbers in their order. Words in the order of the table whose upper or lower half was listed."""
    firsts, seconds = _sides(table)
    if table.body.is_number[:, :2].all():
        return [text_of(number) for number in np.unique(table.body.values[:, :2])]
    is_lower_half = firsts[0] != firsts[min(1, len(firsts) - 1)]
    pairs = zip(seconds, firsts, strict=True) if is_lower_half else zip(firsts, seconds, strict=True)
    return list(dict.fromkeys(name for pair in pairs for name in pair))
