"""Tables of dissimilarities: square, triangular or condensed, with or without names."""

from dataclasses import dataclass

import numpy as np

from ...spec.core.arrays import Booleans, Floats, first
from ...spec.core.errors import InputError
from ...spec.core.tables import condensed_side
from ...spec.core.wording import Sentence
from .sheets import Sheet
from .tables import TOP, counts_rows
from .words import distinct_names, text_of

DASHES = ("-", "–", "—", ".", "/", "\\", "*", "×")  # what people put in the cells that they skip


@dataclass(frozen=True)
class Square:
    table: Floats
    names: list[str] | None
    entries: Sheet  # as they were printed, with the notes on how they were read
    is_evident: bool  # it could hardly be points


def read_square(sheet: Sheet) -> Square:
    sheet = sheet.with_exact_values()
    if not sheet.cells.size:
        raise InputError(f"{sheet.name} holds no table of numbers")
    has_one_title = not sheet.filled[0, 0] or (not sheet.filled[0, -1] and len(sheet.rows) > 3)
    is_indexed = len(sheet.columns) == 2 and has_one_title and counts_rows(sheet.values[1:, 0], 0, 1)
    if min(sheet.cells.shape) == 1 or is_indexed:
        return _condensed(sheet)
    sheet.refuse_totals()
    across, down, entries = ([], [], sheet) if sheet.is_array else _without_names(sheet)
    filled = entries.filled
    if not entries.is_array:
        for row, column in np.argwhere(filled & np.isnan(entries.values)).tolist():
            if entries.cells[row, column] not in DASHES:
                entries.refuse_cell(row, column)
            filled[row, column] = False
    are_same = len(set(across) & set(down)) >= max(1, len(down) - 1)
    if len(across) == len(down) == filled.shape[1] and across != down and sorted(across) == sorted(set(down)):
        places = {name: place for place, name in enumerate(across)}
        order = [places[name] for name in down]
        across, entries, filled = down, entries.part(columns=order), filled[:, order]
    elif are_same and across != down and sorted(across) == sorted(down):
        raise InputError(f"{sheet.name}: the rows and the columns must list the objects in one order")

    shape = _shape(entries, filled)
    if shape == "square":
        table = entries.values if filled.all() else np.where(filled, entries.values, 0.0)
        names = down or across
        is_hollow = np.abs(table.diagonal()).max() <= 1e-6 * np.abs(table[0]).max()
        is_evident = is_hollow and (len(table) > 3 or (len(table) == 3 and (table == table.T).all()))
        note = Sentence("a square table of {n} objects", n=len(table))
    else:
        table = _unfolded(entries, filled, shape, has_diagonal=across == down if are_same else None)
        names = _triangle_names(across, down, shape, len(table))
        is_evident = len(entries.rows) > 2
        note = Sentence("a triangular table of {n} objects", n=len(table))
    if len(names) not in (0, len(table)):
        raise InputError(f"{sheet.name} has {len(names)} names for a table of {len(table)} objects")
    return Square(table, distinct_names(names) or None, entries.noting(note), bool(are_same or is_evident))


def _condensed(sheet: Sheet) -> Square:
    """The pairs in one list, as SciPy's `pdist` and R's `dist` order them."""
    from scipy.spatial.distance import squareform

    if len(sheet.rows) > 1:
        # pandas calls its one column 0.
        is_extra = text_of(sheet.cells[0, -1]) == "0" and condensed_side(len(sheet.rows) - 1) is not None
        sheet = sheet.part(columns=[-1]).below(int(is_extra or np.isnan(sheet.values[0, -1])))
    if at := first(np.isnan(sheet.values)):
        sheet.refuse_cell(at[0], at[1])
    if (n := condensed_side(sheet.values.size)) is None:
        raise InputError(f"{sheet.name} lists {sheet.values.size} numbers, but n objects have n(n−1)/2 pairs")
    note = Sentence("a list of the pairs of {n} objects", n=n)
    return Square(squareform(sheet.values.ravel()), None, sheet.noting(note), False)


def _without_names(sheet: Sheet) -> tuple[list[str], list[str], Sheet]:
    """The names across the top, those down the side, and the entries."""
    is_text = np.isnan(sheet.values) & sheet.filled
    is_text[is_text] = [cell not in DASHES for cell in sheet.cells[is_text]]
    texts = is_text[:TOP].sum(axis=1)
    start = int(np.argmax(~np.isnan(sheet.values[:TOP]).all(axis=1)))
    if texts.max() > 1 and not np.isfinite(sheet.values[texts.argmax()]).any():
        start = len(texts) - 1 - int(texts[::-1].argmax())
    elif (
        start
        and is_text[start - 1 :, 0].all()
        and sheet.values[start, 1] != 0
        and sheet.filled[start].sum() == 2
    ):
        start -= 1  # the first object of a lower triangle has only its name
    sheet, is_text = sheet.below(start), is_text[start:]

    remarks = np.flatnonzero(is_text[1:].all(axis=0))[1:] if len(sheet.rows) > 2 else []
    if len(remarks):
        sheet = sheet.noting(
            *(
                Sentence("left out: {column}", column=Sentence("column {number}", number=c))
                for c in sheet.columns[remarks]
            )
        )
        kept = np.delete(np.arange(len(sheet.columns)), remarks)
        sheet, is_text = sheet.part(columns=kept), is_text[:, kept]
    side = -1 if is_text[1:, -1].all() and not is_text[1:, 0].all() else 0
    top = [text_of(cell) for cell in sheet.cells[0] if cell != ""]
    down = [text_of(cell) for cell in sheet.cells[1:, side]]
    others = slice(1, None) if side == 0 else slice(-1)
    # The corner may hold a word. R leaves it out, and so shifts the names to the left.
    for across in (top, top[others] if is_text[0, side] else top):
        if across == down or (len(down) > 1 and (across[1:] == down[:-1] or across[:-1] == down[1:])):
            return across, down, sheet.part(slice(1, None), others)

    has_side = bool(len(down) and is_text[1:, side].all())
    is_counted = counts_rows(sheet.values[0][sheet.filled[0]], 0, 1) and len(top) == len(down) > 1
    has_top = is_counted or is_text[0].sum() > 1
    body = sheet.part(slice(int(has_top), None))
    has_side |= (
        len(body.columns) == len(body.rows) + 1 and counts_rows(body.values[:, 0], 0, 1) and body.filled.all()
    )
    across = (top[others] if has_side and len(top) == len(sheet.columns) else top) if has_top else []
    if not has_side:
        return across, [], body
    return across, [text_of(cell) for cell in body.cells[:, side]], body.part(columns=others)


def _shape(entries: Sheet, filled: Booleans) -> str:
    """Square, lower or upper: whichever the rows' lengths fit best. A gap in it is an error."""
    (height, width), counts = filled.shape, filled.sum(axis=1)
    if not filled.any():
        raise InputError(f"{entries.name} holds no table of numbers")
    rank = np.arange(height)
    lengths = [
        ("square", np.full(height, height)),
        ("square", np.full(height, height - 1)),  # with an empty diagonal
        *(("lower", rank + extra) for extra in (1, 0)),
        *(("upper", rank[::-1] + extra) for extra in (1, 0)),
    ]
    shape, required = min(lengths, key=lambda each: np.abs(each[1] - counts).sum())
    if (shape == "square" or filled.all()) and height != width:
        raise InputError(
            f"{entries.name} has {height} rows of {width} entries: it is not square or triangular"
        )
    if shape == "square":
        gaps = ~filled & (rank[:, None] != rank)
    else:
        after = np.logical_or.accumulate(filled, axis=1)
        gaps = ~filled & after & np.logical_or.accumulate(filled[:, ::-1], axis=1)[:, ::-1]
    if at := first(gaps):
        entries.refuse_cell(at[0], at[1])
    if shape != "square" and (at := first(counts != required)):
        raise InputError(
            f"{entries.name}, row {entries.rows[at]}: there are {counts[at]} entries, "
            f"where a triangular table has {required[at]}"
        )
    return shape


def _unfolded(entries: Sheet, filled: Booleans, shape: str, has_diagonal: bool | None) -> Floats:
    """The symmetric table of a triangle. Unless the names tell, its edge is the diagonal if mostly 0."""
    side, values = int(filled.any(axis=1).sum()), entries.values[filled]
    half = np.tri(side, dtype=bool) if shape == "lower" else np.tri(side, dtype=bool).T
    table = np.zeros((side, side))
    table[half] = values
    if has_diagonal is None:
        has_diagonal = 2 * int((table.diagonal() == 0).sum()) > side
    if side < len(filled) or not has_diagonal:
        table = np.pad(table, ((1, 0), (0, 1)) if shape == "lower" else ((0, 1), (1, 0)))
    return np.where(np.eye(len(table), dtype=bool), table, table + table.T)


def _triangle_names(across: list[str], down: list[str], shape: str, n: int) -> list[str]:
    """Without its diagonal, a triangle may name one object only across, and another only down."""
    if n in (len(down), len(across)):
        return down if len(down) == n else across
    if shape == "lower":
        return [*(across[:1] or [""]), *down] if down else across and [*across, ""]
    return [*down, *(across[-1:] or [""])] if down else across and ["", *across]
